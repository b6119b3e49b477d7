/* Strokes, masks and palettes from files. Each import is one step of undo. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/formats/labels/marks.h"
#include "app/formats/palette/palette-file.h"
#include "ui/window/dialogs.h"
#include "ui/window/window-private.h"

typedef enum
{
  IMPORT_STROKES,
  IMPORT_MASK,
  IMPORT_PALETTE,
} Kind;

typedef struct
{
  Kind kind;
  char *path;
  ScImage *image;
} Import;

static void
free_import (gpointer data)
{
  Import *import = data;

  g_free (import->path);
  sc_image_unref (import->image);
  g_free (import);
}

static void
read_in_thread (GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                GCancellable *cancellable G_GNUC_UNUSED)
{
  const Import *import = data;
  GError *error = NULL;
  GBytes *bytes = import->kind == IMPORT_PALETTE
                      ? sc_palette_load (import->path, &error)
                      : (import->kind == IMPORT_MASK ? sc_mask_load : sc_seeds_load) (
                          import->path, import->image, &error);

  if (bytes != NULL)
    g_task_return_pointer (task, bytes, (GDestroyNotify) g_bytes_unref);
  else
    g_task_return_error (task, error);
}

static void
on_read (GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScWindow) self = data;
  const Import *import = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_task_propagate_pointer (G_TASK (result), &error);

  if (!sc_window_end_work (self) || sc_session_get_document (self->session)->image != import->image)
    return;
  if (bytes == NULL)
    {
      sc_window_show_error (self, _ ("Could Not Import"), error);
      return;
    }

  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (self->session));

  if (import->kind == IMPORT_PALETTE)
    {
      sc_document_take_locked (edited, g_steal_pointer (&bytes));
      edited->params.value[SC_PARAM_K] = sc_document_count_locked (edited);
    }
  else
    (import->kind == IMPORT_MASK ? sc_document_take_base_mask
                                 : sc_document_take_base_seeds) (edited, g_steal_pointer (&bytes));
  edited->params.value[import->kind == IMPORT_PALETTE ? SC_PARAM_COLORS : SC_PARAM_CUT] = TRUE;
  sc_session_edit (self->session, edited);
}

static void
on_chosen (GtkWindow *window, GFile *file, gpointer kind)
{
  ScWindow *self = SC_WINDOW (window);
  Import import = { GPOINTER_TO_INT (kind),
                    g_file_is_native (file) ? g_file_get_path (file) : g_file_get_parse_name (file),
                    sc_image_ref (sc_session_get_document (self->session)->image) };
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_read, sc_window_begin_work (self));

  g_task_set_task_data (task, g_memdup2 (&import, sizeof import), free_import);
  g_task_run_in_thread (task, read_in_thread);
}

void
sc_window_import_strokes (ScWindow *self)
{
  sc_dialog_open (GTK_WINDOW (self), _ ("Import Strokes"), SC_FILES_IMAGES, on_chosen,
                  GINT_TO_POINTER (IMPORT_STROKES));
}

void
sc_window_import_mask (ScWindow *self)
{
  sc_dialog_open (GTK_WINDOW (self), _ ("Import Mask"), SC_FILES_IMAGES, on_chosen,
                  GINT_TO_POINTER (IMPORT_MASK));
}

void
sc_window_import_palette (ScWindow *self)
{
  sc_dialog_open (GTK_WINDOW (self), _ ("Import Palette"), SC_FILES_PALETTES, on_chosen,
                  GINT_TO_POINTER (IMPORT_PALETTE));
}
