#include "config.h"

#include "ui/window/saving.h"

#include <glib/gi18n.h>

#include "app/io/io.h"
#include "ui/dialogs.h"
#include "ui/preferences.h"

typedef struct
{
  ScShell *shell;
  char *path;
  gboolean then_close;
} Saving;

static void
on_saved (GObject *workspace, GAsyncResult *result, gpointer data)
{
  g_autofree Saving *saving = data;
  g_autoptr (ScShell) shell = saving->shell;
  g_autofree char *path = saving->path;
  g_autoptr (GError) error = NULL;

  if (!sc_shell_end_work (shell))
    return;
  if (!sc_workspace_finish (SC_WORKSPACE (workspace), result, &error))
    {
      sc_shell_show_error (shell, _ ("Could Not Save"), error);
      return;
    }
  sc_preferences_add_recent (path);
  sc_shell_toast (shell, _ ("Saved"));
  if (saving->then_close)
    gtk_window_close (sc_shell_get_window (shell));
}

static void
save_to (ScShell *shell, const char *path, gboolean then_close)
{
  Saving saving = { sc_shell_begin_work (shell), g_strdup (path), then_close };

  sc_workspace_save_async (sc_shell_get_workspace (shell), path, on_saved,
                           g_memdup2 (&saving, sizeof saving));
}

static void
save_to_chosen (GFile *file, gpointer shell)
{
  save_to (shell, g_file_peek_path (file), FALSE);
}

static void
save_to_chosen_and_close (GFile *file, gpointer shell)
{
  save_to (shell, g_file_peek_path (file), TRUE);
}

static void
choose_path (ScShell *shell, ScFileChosen chosen)
{
  ScWorkspace *workspace = sc_shell_get_workspace (shell);
  g_autofree char *stem = sc_path_stem (sc_workspace_get_name (workspace));
  g_autofree char *name = g_strconcat (stem, SC_PROJECT_EXTENSION, NULL);

  sc_dialog_save (sc_shell_get_window (shell), _ ("Save Project"),
                  sc_shell_get_tour (shell) != NULL ? sc_shell_get_document (shell)->image->path
                                                    : sc_workspace_get_path (workspace),
                  name, chosen, shell);
}

static void
save (ScShell *shell, gboolean then_close)
{
  const char *path = sc_workspace_get_project_path (sc_shell_get_workspace (shell));

  if (path != NULL)
    save_to (shell, path, then_close);
  else
    choose_path (shell, then_close ? save_to_chosen_and_close : save_to_chosen);
}

static void
on_close_anyway (const char *response, gpointer shell)
{
  if (g_str_equal (response, "accept"))
    gtk_window_close (sc_shell_get_window (shell));
  else if (g_str_equal (response, "discard"))
    gtk_window_destroy (sc_shell_get_window (shell));
}

static void
on_folder_saved (GObject *tour G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autofree Saving *saving = data;
  g_autoptr (ScShell) shell = saving->shell;
  g_autoptr (GError) error = NULL;
  gboolean saved = sc_tour_save_finish (result, &error);

  if (!sc_shell_end_work (shell))
    return;
  if (saved && saving->then_close)
    gtk_window_destroy (sc_shell_get_window (shell));
  else if (saved)
    sc_shell_toast (shell, _ ("Saved"));
  else if (saving->then_close)
    sc_dialog_ask (sc_shell_get_window (shell), _ ("Could Not Save"), error->message,
                   _ ("Close _Anyway"), _ ("_Try Again"), on_close_anyway, shell);
  else
    sc_shell_show_error (shell, _ ("Could Not Save"), error);
}

static void
save_folder (ScShell *shell, gboolean then_close)
{
  Saving saving = { sc_shell_begin_work (shell), NULL, then_close };

  sc_tour_save_async (sc_shell_get_tour (shell), on_folder_saved,
                      g_memdup2 (&saving, sizeof saving));
}

void
sc_save (ScShell *shell)
{
  (sc_shell_get_tour (shell) != NULL ? save_folder : save) (shell, FALSE);
}

void
sc_save_as (ScShell *shell)
{
  choose_path (shell, save_to_chosen);
}

static void
on_answered (const char *response, gpointer shell)
{
  if (g_str_equal (response, "accept"))
    save (shell, TRUE);
  else if (g_str_equal (response, "discard"))
    {
      sc_workspace_close (sc_shell_get_workspace (shell), TRUE);
      gtk_window_destroy (sc_shell_get_window (shell));
    }
}

void
sc_save_ask_before_closing (ScShell *shell)
{
  if (sc_shell_get_tour (shell) != NULL)
    {
      save_folder (shell, TRUE);
      return;
    }

  ScWorkspace *workspace = sc_shell_get_workspace (shell);
  g_autofree char *message =
      g_strdup_printf (_ ("“%s” has strokes or settings that are not saved in a project."),
                       sc_workspace_get_name (workspace));

  sc_workspace_autosave (workspace);
  sc_dialog_ask (sc_shell_get_window (shell), _ ("Save Changes?"), message, _ ("_Discard"),
                 _ ("_Save"), on_answered, shell);
}
