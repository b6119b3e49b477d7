#include "config.h"

#include "ui/window/object-commands.h"

#include <glib/gi18n.h>

#include "app/workspace/objects.h"
#include "ui/objects/classes-dialog.h"
#include "ui/objects/object-row.h"

/* An array of ids as two arguments. */
#define ALL_OF(ids) &g_array_index (ids, int, 0), (int) (ids)->len

static GArray *
dup_chosen (ScShell *shell)
{
  return sc_objects_panel_dup_chosen (sc_shell_get_objects (shell));
}

static const ScObject *
get_selected (ScShell *shell)
{
  return sc_document_get_selected (sc_shell_get_document (shell));
}

void
sc_command_add_object (ScShell *shell)
{
  sc_objects_add (sc_shell_get_session (shell));
}

void
sc_command_select_previous (ScShell *shell)
{
  sc_objects_select_next (sc_shell_get_session (shell), -1);
}

void
sc_command_select_next (ScShell *shell)
{
  sc_objects_select_next (sc_shell_get_session (shell), 1);
}

void
sc_command_edit_classes (ScShell *shell)
{
  sc_classes_dialog_present (sc_shell_get_window (shell), sc_shell_get_workspace (shell));
}

static void
show_sidebar (ScShell *shell)
{
  gtk_widget_set_visible (sc_editor_get_sidebar (sc_shell_get_editor (shell)), TRUE);
}

void
sc_command_rename (ScShell *shell)
{
  show_sidebar (shell);
  sc_objects_panel_edit_name (sc_shell_get_objects (shell));
}

void
sc_command_reclassify (ScShell *shell)
{
  show_sidebar (shell);
  sc_objects_panel_edit_class (sc_shell_get_objects (shell));
}

void
sc_command_recolor (ScShell *shell)
{
  sc_object_choose_color (GTK_WIDGET (sc_shell_get_canvas (shell)), sc_shell_get_session (shell),
                          get_selected (shell)->id);
}

void
sc_command_toggle_hidden (ScShell *shell)
{
  g_autoptr (GArray) ids = dup_chosen (shell);

  sc_objects_set_hidden (sc_shell_get_session (shell), ALL_OF (ids), !get_selected (shell)->hidden);
}

void
sc_command_toggle_locked (ScShell *shell)
{
  g_autoptr (GArray) ids = dup_chosen (shell);

  sc_objects_set_locked (sc_shell_get_session (shell), ALL_OF (ids), !get_selected (shell)->locked);
}

void
sc_command_merge (ScShell *shell)
{
  g_autoptr (GArray) ids = dup_chosen (shell);

  if (ids->len > 1)
    sc_objects_merge (sc_shell_get_session (shell), ALL_OF (ids));
  else
    sc_shell_toast (shell, _ ("Choose the objects to merge in the list, with Ctrl or Shift"));
}

void
sc_command_split (ScShell *shell)
{
  sc_objects_split (sc_shell_get_session (shell), get_selected (shell)->id);
}

void
sc_command_delete (ScShell *shell)
{
  g_autoptr (GArray) ids = dup_chosen (shell);

  sc_objects_delete (sc_shell_get_session (shell), ALL_OF (ids));
}

void
sc_command_clear (ScShell *shell)
{
  sc_objects_clear_prompts (sc_shell_get_session (shell));
  gtk_widget_grab_focus (GTK_WIDGET (sc_shell_get_canvas (shell)));
}

void
sc_command_step_reading (ScShell *shell)
{
  sc_objects_step_reading (sc_shell_get_session (shell));
}

void
sc_command_set_class (ScShell *shell, int number)
{
  const GPtrArray *classes = sc_shell_get_document (shell)->classes;
  g_autoptr (GArray) ids = dup_chosen (shell);

  if (ids->len == 0)
    sc_shell_toast (shell, _ ("Select an object first"));
  else if (number < 0 || number > (int) classes->len)
    sc_shell_toast (shell, _ ("There is no class with that number yet"));
  else
    sc_objects_set_class (sc_shell_get_session (shell), ALL_OF (ids),
                          number > 0 ? classes->pdata[number - 1] : NULL);
}
