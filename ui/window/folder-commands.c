#include "config.h"

#include "ui/window/folder-commands.h"

#include <glib/gi18n.h>

#include "app/workspace/objects.h"
#include "ui/dialogs.h"
#include "ui/folder/errand-dialog.h"
#include "ui/window/opening.h"

/* The shell's data under this key is the choice whose folder is being asked for. */
#define CHOSEN_DATASET "dataset"

static void
run (ScShell *shell, ScErrandOrder order)
{
  if (sc_shell_get_tour (shell) != NULL)
    sc_errand_dialog_run (sc_shell_get_window (shell), sc_shell_get_workspace (shell), order);
}

void
sc_command_finish_image (ScShell *shell)
{
  ScTour *tour = sc_shell_get_tour (shell);

  /* Nobody has seen the image that is still loading. */
  if (sc_tour_get_wanted (tour) != sc_tour_get_open (tour))
    return;
  sc_objects_set_done (sc_shell_get_session (shell), TRUE);
  sc_open_neighbour (shell, 1);
}

void
sc_command_apply_to_all (ScShell *shell)
{
  run (shell, (ScErrandOrder){ SC_ERRAND_APPLY_SETTINGS });
}

static void
on_labels_chosen (GFile *file, gpointer shell)
{
  if (g_file_peek_path (file) != NULL)
    run (shell, (ScErrandOrder){ SC_ERRAND_IMPORT, g_file_peek_path (file) });
  else
    sc_shell_toast (shell, _ ("Choose a folder on this computer"));
}

void
sc_command_import_coco (ScShell *shell)
{
  sc_dialog_open (sc_shell_get_window (shell), _ ("Import Data Set"), SC_FILES_JSON,
                  on_labels_chosen, shell);
}

void
sc_command_import_dataset (ScShell *shell)
{
  sc_dialog_folder (sc_shell_get_window (shell), _ ("Import Data Set"), on_labels_chosen, shell);
}

static void
on_target_named (GFile *folder, gpointer shell)
{
  int choice = GPOINTER_TO_INT (g_object_get_data (shell, CHOSEN_DATASET));

  run (shell, (ScErrandOrder){ SC_ERRAND_EXPORT_DATASET, g_file_peek_path (folder),
                               .dataset = choice % SC_N_DATASET_KINDS,
                               .rle = choice == SC_N_DATASET_KINDS });
}

void
sc_command_export_dataset (ScShell *shell, int choice)
{
  static const char *const suffixes[SC_N_DATASET_KINDS] = { "coco", "yolo", "voc", "labelme" };
  const char *folder = sc_workspace_get_path (sc_shell_get_workspace (shell));
  g_autofree char *stem = g_filename_display_basename (folder);
  g_autofree char *name = g_strdup_printf ("%s-%s", stem, suffixes[choice % SC_N_DATASET_KINDS]);

  /* GTK 4.8 leaves the focus in a closed submenu, where no key works. */
  gtk_widget_grab_focus (GTK_WIDGET (sc_shell_get_canvas (shell)));
  g_object_set_data (G_OBJECT (shell), CHOSEN_DATASET, GINT_TO_POINTER (choice));
  sc_dialog_save (sc_shell_get_window (shell), _ ("Export to a New Folder"), folder, name,
                  on_target_named, shell);
}
