#include "config.h"

#include "ui/window/opening.h"

#include <glib/gi18n.h>

#include "app/error.h"
#include "ui/dialogs.h"
#include "ui/preferences.h"
#include "ui/window/sample.h"

/* The shell's data under this key is the source that the user is being asked about. */
#define REFUSED_SOURCE "refused-source"

typedef struct
{
  ScShell *shell;
  ScSource *source;
} Opening;

static void
on_image_located (GFile *image, gpointer shell)
{
  ScSource source = *(ScSource *) g_object_get_data (shell, REFUSED_SOURCE);

  source.image = image;
  sc_open_source (shell, &source);
}

static void
on_damage_answered (const char *response, gpointer shell)
{
  ScSource *source = g_object_get_data (shell, REFUSED_SOURCE);

  source->allow_damage = TRUE;
  if (g_str_equal (response, "accept"))
    sc_open_source (shell, source);
}

static void
on_locate_answered (const char *response, gpointer shell)
{
  if (g_str_equal (response, "accept"))
    sc_dialog_open (sc_shell_get_window (shell), _ ("Locate Image"), SC_FILES_IMAGES,
                    on_image_located, shell);
}

static void
on_opened (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autofree Opening *opening = data;
  g_autoptr (ScShell) shell = opening->shell;
  g_autoptr (ScSource) source = opening->source;
  g_autoptr (GError) error = NULL;
  ScWorkspace *workspace = SC_WORKSPACE (object);

  sc_workspace_finish (workspace, result, &error);
  if (!sc_shell_end_work (shell))
    return;

  gboolean is_missing = g_error_matches (error, SC_ERROR, SC_ERROR_IMAGE_MISSING),
           is_damaged =
               g_error_matches (error, SC_ERROR, SC_ERROR_DAMAGED) && !source->allow_damage;

  if (is_missing || is_damaged)
    g_object_set_data_full (G_OBJECT (shell), REFUSED_SOURCE, g_steal_pointer (&source),
                            (GDestroyNotify) sc_source_free);
  if (is_missing)
    sc_dialog_ask (sc_shell_get_window (shell), _ ("Image Not Found"), error->message, NULL,
                   _ ("_Locate…"), on_locate_answered, shell);
  else if (is_damaged)
    sc_dialog_ask (sc_shell_get_window (shell), _ ("Could Not Open the File"), error->message, NULL,
                   _ ("_Open Anyway"), on_damage_answered, shell);
  else if (error != NULL)
    sc_shell_show_error (shell, _ ("Could Not Open the File"), error);
  else if (sc_workspace_get_path (workspace) != NULL)
    sc_preferences_add_recent (sc_workspace_get_path (workspace));
}

void
sc_open_source (ScShell *shell, const ScSource *source)
{
  Opening opening = { sc_shell_begin_work (shell), sc_source_copy (source) };

  sc_workspace_open_async (sc_shell_get_workspace (shell), source, on_opened,
                           g_memdup2 (&opening, sizeof opening));
}

void
sc_open_file (ScShell *shell, GFile *file)
{
  sc_open_source (shell, &(ScSource){ .file = file });
}

static void
on_file_chosen (GFile *file, gpointer shell)
{
  sc_open_file (shell, file);
}

void
sc_open_chosen_file (ScShell *shell)
{
  sc_dialog_open (sc_shell_get_window (shell), _ ("Open Image"), SC_FILES_IMAGES_AND_PROJECTS,
                  on_file_chosen, shell);
}

void
sc_open_chosen_folder (ScShell *shell)
{
  sc_dialog_folder (sc_shell_get_window (shell), _ ("Open Folder"), on_file_chosen, shell);
}

void
sc_open_sample (ScShell *shell)
{
  g_autoptr (GBytes) photo = sc_sample_get_photo ();

  sc_open_source (
      shell, &(ScSource){ .contents = photo, .name = _ ("Sample"), .prepare = sc_sample_mark });
}

static void
on_stepped (GObject *workspace, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScShell) shell = data;
  g_autoptr (GError) error = NULL;

  sc_workspace_finish (SC_WORKSPACE (workspace), result, &error);
  if (sc_shell_end_work (shell) && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    sc_shell_toast (shell, error->message);
}

void
sc_open_neighbour (ScShell *shell, int steps)
{
  sc_workspace_step_async (sc_shell_get_workspace (shell), steps, on_stepped,
                           sc_shell_begin_work (shell));
}
