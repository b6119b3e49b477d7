/* Saving, autosaving, and the question before closing. */

#include "config.h"

#include <glib/gi18n.h>

#include "ui/preferences.h"
#include "ui/window/dialogs.h"
#include "ui/window/window-private.h"

#define AUTOSAVE_MS 1000

typedef struct
{
  ScWindow *window;
  ScDocument *document;
  char *path;
  gboolean then_close;
} Saving;

gboolean
sc_window_is_modified (ScWindow *self)
{
  return sc_session_get_document (self->session) != self->saved;
}

static void
set_saved (ScWindow *self, ScDocument *document, const char *project_path)
{
  G_GNUC_UNUSED g_autofree char *earlier_path = self->project_path;

  g_clear_pointer (&self->saved, sc_document_unref);
  self->saved = document != NULL ? sc_document_ref (document) : NULL;
  self->project_path = g_strdup (project_path);
}

static void
on_autosaved (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScWindow) self = data;
  g_autoptr (GError) error = NULL;
  gboolean failed = !sc_store_finish (result, &error);

  if (gtk_window_get_application (GTK_WINDOW (self)) == NULL)
    return;
  if (failed && !self->autosave_failed)
    sc_window_toast (self, _ ("Autosave failed: %s"), error->message);
  self->autosave_failed = failed;
  g_debug ("autosave failed=%d", failed);
}

static void
discard_autosave (ScWindow *self)
{
  g_clear_handle_id (&self->autosave_timer, g_source_remove);
  if (self->has_autosave)
    sc_store_discard_autosave (sc_session_get_document (self->session), self->project_path);
  self->has_autosave = FALSE;
}

static void
autosave (gpointer data)
{
  ScWindow *self = data;

  self->autosave_timer = 0;
  if (!sc_window_is_modified (self))
    {
      discard_autosave (self);
      return;
    }
  self->has_autosave = TRUE;
  sc_store_autosave_async (sc_session_get_document (self->session), self->project_path,
                           on_autosaved, g_object_ref (self));
}

void
sc_window_schedule_autosave (ScWindow *self)
{
  if (self->autosave_timer == 0 && (sc_window_is_modified (self) || self->has_autosave))
    self->autosave_timer = g_timeout_add_once (AUTOSAVE_MS, autosave, self);
}

void
sc_window_finish_autosave (ScWindow *self)
{
  if (self->autosave_timer == 0)
    return;
  g_source_remove (self->autosave_timer);
  autosave (self);
}

static void
remember_project (ScWindow *self, const ScImage *image)
{
  if (self->project_path != NULL && image->path != NULL)
    g_hash_table_insert (self->projects, g_strdup (image->path), g_strdup (self->project_path));
}

void
sc_window_set_work (ScWindow *self, const ScWork *work)
{
  sc_window_finish_autosave (self);
  set_saved (self, work->modified ? NULL : work->document, work->project_path);
  remember_project (self, work->document->image);
  self->has_autosave = work->recovered;
  sc_session_open (self->session, work->document);
}

static void
on_saved (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autofree Saving *saving = data;
  g_autoptr (ScWindow) self = saving->window;
  g_autoptr (ScDocument) document = saving->document;
  g_autofree char *path = saving->path;
  g_autoptr (GError) error = NULL;

  if (!sc_window_end_work (self))
    return;
  if (!sc_store_finish (result, &error))
    {
      sc_window_show_error (self, _ ("Could Not Save"), error);
      return;
    }
  sc_preferences_add_recent (path);
  sc_window_toast (self, _ ("Saved"));
  if (document->image != sc_session_get_document (self->session)->image)
    return;

  discard_autosave (self);
  set_saved (self, document, path);
  remember_project (self, document->image);
  g_free (self->name);
  self->name = g_filename_display_basename (path);
  sc_window_update_title (self);
  sc_window_schedule_autosave (self);
  if (saving->then_close)
    gtk_window_close (GTK_WINDOW (self));
}

static void
save_to (ScWindow *self, const char *path, gboolean then_close)
{
  Saving saving = { sc_window_begin_work (self),
                    sc_document_ref (sc_session_get_document (self->session)), g_strdup (path),
                    then_close };

  sc_store_save_async (saving.document, path, on_saved, g_memdup2 (&saving, sizeof saving));
}

static void
on_path_chosen (GtkWindow *window, GFile *file, gpointer then_close)
{
  save_to (SC_WINDOW (window), g_file_peek_path (file), GPOINTER_TO_INT (then_close));
}

static void
choose_path (ScWindow *self, gboolean then_close)
{
  g_autofree char *stem = sc_window_get_stem (self);
  g_autofree char *name = g_strconcat (stem, SC_PROJECT_EXTENSION, NULL);

  sc_dialog_save (GTK_WINDOW (self), _ ("Save Project"),
                  self->project_path != NULL ? self->project_path
                                             : sc_session_get_document (self->session)->image->path,
                  name, on_path_chosen, GINT_TO_POINTER (then_close));
}

static void
save (ScWindow *self, gboolean then_close)
{
  if (self->project_path != NULL)
    save_to (self, self->project_path, then_close);
  else
    choose_path (self, then_close);
}

void
sc_window_save (ScWindow *self)
{
  save (self, FALSE);
}

void
sc_window_save_as (ScWindow *self)
{
  choose_path (self, FALSE);
}

static void
on_answered (GtkWindow *window, const char *response)
{
  ScWindow *self = SC_WINDOW (window);

  if (g_str_equal (response, "accept"))
    save (self, TRUE);
  else if (g_str_equal (response, "discard"))
    {
      discard_autosave (self);
      gtk_window_destroy (window);
    }
}

gboolean
sc_window_ask_before_closing (ScWindow *self)
{
  sc_window_finish_autosave (self);
  if (!sc_window_is_modified (self))
    return FALSE;

  g_autofree char *message = g_strdup_printf (
      _ ("“%s” has strokes or settings that are not saved in a project."), self->name);

  sc_dialog_ask (GTK_WINDOW (self), _ ("Save Changes?"), message, _ ("_Discard"), _ ("_Save"),
                 on_answered);
  return TRUE;
}
