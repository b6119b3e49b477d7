#include "config.h"

#include "ui/window/importing.h"

#include <glib/gi18n.h>

#include "app/workspace/import.h"
#include "ui/dialogs.h"

static void
on_imported (GObject *session G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScShell) shell = data;
  g_autoptr (GError) error = NULL;

  if (sc_shell_end_work (shell) && !sc_import_finish (result, &error))
    sc_shell_show_error (shell, _ ("Could Not Import"), error);
}

static void
import (ScShell *shell, ScImportKind kind, GFile *file)
{
  sc_import_async (sc_shell_get_session (shell), kind, file, on_imported,
                   sc_shell_begin_work (shell));
}

static void
on_strokes_chosen (GFile *file, gpointer shell)
{
  import (shell, SC_IMPORT_STROKES, file);
}

void
sc_import_strokes (ScShell *shell)
{
  sc_dialog_open (sc_shell_get_window (shell), _ ("Import Strokes"), SC_FILES_IMAGES,
                  on_strokes_chosen, shell);
}

static void
on_mask_chosen (GFile *file, gpointer shell)
{
  import (shell, SC_IMPORT_MASK, file);
}

void
sc_import_mask (ScShell *shell)
{
  sc_dialog_open (sc_shell_get_window (shell), _ ("Import Mask"), SC_FILES_IMAGES, on_mask_chosen,
                  shell);
}

static void
on_palette_chosen (GFile *file, gpointer shell)
{
  import (shell, SC_IMPORT_PALETTE, file);
}

void
sc_import_palette (ScShell *shell)
{
  sc_dialog_open (sc_shell_get_window (shell), _ ("Import Palette"), SC_FILES_PALETTES,
                  on_palette_chosen, shell);
}
