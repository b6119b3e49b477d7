/* Every way into the window: dialog, command line, drop, paste, the folder and the sample. */
#include "config.h"

#include <glib/gi18n.h>

#include "app/error.h"
#include "app/io/io.h"
#include "app/workspace/folder.h"
#include "ui/preferences.h"
#include "ui/window/dialogs.h"
#include "ui/window/sample.h"
#include "ui/window/window-private.h"

/* One of `file` and `texture` is set; with neither, it is the sample. */
typedef struct
{
  GFile *file;
  GdkTexture *texture;
  GFile *located_image; /* for a project */
  int page;

  /* For a neighbour of `file`, which takes the settings of `previous` unless it has its own. */
  int steps;
  ScDocument *previous;
  GHashTable *projects;
} Source;

static void open_source (ScWindow *self, Source source);

static void
free_source (gpointer data)
{
  Source *source = data;

  g_clear_object (&source->file);
  g_clear_object (&source->texture);
  g_clear_object (&source->located_image);
  g_clear_pointer (&source->previous, sc_document_unref);
  g_clear_pointer (&source->projects, g_hash_table_unref);
  g_free (source);
}

/* A neighbour opens with the project that it had in this window, or with one of its own name. */
static ScWork *
read_neighbour (Source *source, const ScOpenOptions *options, GError **error)
{
  g_autofree char *path = sc_folder_step (g_file_peek_path (source->file), source->steps);

  if (path == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("There are no more images in this folder"));
      return NULL;
    }

  g_autofree char *sidecar =
      g_strdup_printf ("%.*s" SC_PROJECT_EXTENSION, (int) (strrchr (path, '.') - path), path);
  const char *project = g_hash_table_lookup (source->projects, path);
  g_autoptr (ScWork) saved = sc_store_open (project != NULL ? project : sidecar, options, NULL);

  if (saved != NULL && saved->document->image->path != NULL
      && sc_same_file (saved->document->image->path, path))
    return g_steal_pointer (&saved);
  g_object_unref (source->file);
  source->file = g_file_new_for_path (path);

  ScWork *work = sc_store_open (path, options, error);

  if (work != NULL && !work->recovered)
    sc_document_adopt_settings (work->document, source->previous);
  return work;
}

static ScWork *
read_work (Source *source, GCancellable *cancellable, GError **error)
{
  ScOpenOptions options = { { source->page, .checksum = TRUE },
                            source->located_image != NULL ? g_file_peek_path (source->located_image)
                                                          : NULL };

  if (source->steps != 0)
    return read_neighbour (source, &options, error);
  if (source->file != NULL && g_file_peek_path (source->file) != NULL)
    return sc_store_open (g_file_peek_path (source->file), &options, error);
  if (source->file == NULL && source->texture == NULL)
    {
      ScDocument *sample = sc_sample_load (error);

      return sample != NULL ? sc_work_new (sample) : NULL;
    }

  g_autoptr (GBytes) contents = source->file != NULL
                                    ? g_file_load_bytes (source->file, cancellable, NULL, error)
                                    : gdk_texture_save_to_png_bytes (source->texture);
  g_autoptr (ScImage) image = sc_image_adopt (contents, NULL, &options.load, error);

  return image != NULL ? sc_work_new (sc_document_new (image)) : NULL;
}

static void
read_in_thread (GTask *task, gpointer object G_GNUC_UNUSED, gpointer source,
                GCancellable *cancellable)
{
  GError *error = NULL;
  ScWork *work = read_work (source, cancellable, &error);

  if (work != NULL)
    g_task_return_pointer (task, work, (GDestroyNotify) sc_work_free);
  else
    g_task_return_error (task, error);
}

static void
on_image_located (GtkWindow *window, GFile *image, gpointer data G_GNUC_UNUSED)
{
  ScWindow *self = SC_WINDOW (window);

  open_source (self, (Source){ g_steal_pointer (&self->lost_project),
                               .located_image = g_object_ref (image) });
}

static void
on_locate_answered (GtkWindow *window, const char *response)
{
  if (g_str_equal (response, "accept"))
    sc_dialog_open (window, _ ("Locate Image"), SC_FILES_IMAGES, on_image_located, NULL);
}

static void
report (ScWindow *self, const Source *source, const GError *error)
{
  if (g_error_matches (error, SC_ERROR, SC_ERROR_IMAGE_MISSING))
    {
      g_set_object (&self->lost_project, source->file);
      sc_dialog_ask (GTK_WINDOW (self), _ ("Image Not Found"), error->message, NULL, _ ("_Locate…"),
                     on_locate_answered);
    }
  else if (source->steps == 0)
    sc_window_show_error (self, _ ("Could Not Open the File"), error);
  else if (error->domain == G_IO_ERROR && error->code == G_IO_ERROR_NOT_FOUND)
    sc_window_toast (self, "%s", error->message);
  else if (error->domain != G_IO_ERROR)
    {
      /* One bad file must not block the way through a folder. */
      sc_window_toast (self, "%s", error->message);
      open_source (self, (Source){ g_object_ref (source->file), .steps = source->steps,
                                   .previous = sc_document_ref (source->previous) });
    }
}

static void
on_read (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScWindow) self = data;
  const Source *source = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (ScWork) work = g_task_propagate_pointer (G_TASK (result), &error);

  if (!sc_window_end_work (self))
    return;
  if (work == NULL)
    {
      report (self, source, error);
      return;
    }

  const char *path = work->project_path != NULL ? work->project_path : work->document->image->path;

  if (source->steps == 0 && sc_window_is_modified (self))
    sc_window_toast (self, _ ("Unsaved work on “%s” is kept in the Open menu"), self->name);
  if (source->steps == 0 && work->recovered)
    sc_window_toast (self, _ ("Unsaved work was restored"));
  if (source->steps == 0 && path != NULL)
    sc_preferences_add_recent (path);
  g_free (self->name);
  self->name = path != NULL ? g_filename_display_basename (path)
                            : g_strdup (source->file == NULL && source->texture == NULL
                                            ? _ ("Sample")
                                            : _ ("Pasted Image"));
  sc_window_set_work (self, work);
}

static GHashTable *
copy_paths (GHashTable *paths)
{
  GHashTable *copy = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, paths);
  for (gpointer key, value; g_hash_table_iter_next (&iter, &key, &value);)
    g_hash_table_insert (copy, g_strdup (key), g_strdup (value));
  return copy;
}

/* Takes over the source's references. The latest request wins, however long the earlier ones take.
 */
static void
open_source (ScWindow *self, Source source)
{
  sc_window_finish_autosave (self);
  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  self->opening = g_cancellable_new ();
  source.projects = copy_paths (self->projects);

  g_autoptr (GTask) task = g_task_new (NULL, self->opening, on_read, sc_window_begin_work (self));

  g_task_set_task_data (task, g_memdup2 (&source, sizeof source), free_source);
  g_task_run_in_thread (task, read_in_thread);
}

void
sc_window_open_file (ScWindow *self, GFile *file)
{
  open_source (self, (Source){ g_object_ref (file) });
}

void
sc_window_open_sample (ScWindow *self)
{
  open_source (self, (Source){ NULL });
}

void
sc_window_step_folder (ScWindow *self, int steps)
{
  ScDocument *document = sc_session_get_document (self->session);

  open_source (self, (Source){ g_file_new_for_path (document->image->path), .steps = steps,
                               .previous = sc_document_ref (document) });
}

void
sc_window_open_page (ScWindow *self, int page)
{
  open_source (self,
               (Source){ g_file_new_for_path (sc_session_get_document (self->session)->image->path),
                         .page = page });
}

static void
on_file_chosen (GtkWindow *window, GFile *file, gpointer data G_GNUC_UNUSED)
{
  sc_window_open_file (SC_WINDOW (window), file);
}

void
sc_window_choose_file (ScWindow *self)
{
  sc_dialog_open (GTK_WINDOW (self), _ ("Open Image"), SC_FILES_IMAGES_AND_PROJECTS, on_file_chosen,
                  NULL);
}

static gboolean
open_value (ScWindow *self, const GValue *value)
{
  if (G_VALUE_HOLDS (value, G_TYPE_FILE))
    open_source (self, (Source){ .file = g_value_dup_object (value) });
  else
    open_source (self, (Source){ .texture = g_value_dup_object (value) });
  return TRUE;
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScWindow) self = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (!sc_window_end_work (self))
    return;
  if (value != NULL)
    open_value (self, value);
  else
    sc_window_toast (self, _ ("The clipboard holds no image"));
}

void
sc_window_paste (ScWindow *self)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self));
  GdkContentFormats *formats = gdk_clipboard_get_formats (clipboard);
  gboolean has_file = gdk_content_formats_contain_mime_type (formats, "text/uri-list");
  gboolean has_pixels = gdk_content_formats_contain_mime_type (formats, "image/png");

  gdk_clipboard_read_value_async (clipboard,
                                  has_file && !has_pixels ? G_TYPE_FILE : GDK_TYPE_TEXTURE,
                                  G_PRIORITY_DEFAULT, NULL, on_pasted, sc_window_begin_work (self));
}

void
sc_window_accept_drops (ScWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  gtk_drop_target_set_gtypes (target, (GType[]){ G_TYPE_FILE, GDK_TYPE_TEXTURE }, 2);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (open_value), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (target));
}
