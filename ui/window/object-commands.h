/* What the window's keys and menus do to the objects that are chosen in the list. */

#pragma once

#include "ui/window/shell.h"

void sc_command_add_object (ScShell *shell);
void sc_command_select_previous (ScShell *shell);
void sc_command_select_next (ScShell *shell);
void sc_command_edit_classes (ScShell *shell);

/* The rest need a selected object. */
void sc_command_rename (ScShell *shell);
void sc_command_reclassify (ScShell *shell);
void sc_command_recolor (ScShell *shell);
void sc_command_toggle_hidden (ScShell *shell);
void sc_command_toggle_locked (ScShell *shell);
void sc_command_merge (ScShell *shell);
void sc_command_split (ScShell *shell);
void sc_command_delete (ScShell *shell);
void sc_command_clear (ScShell *shell);
void sc_command_step_reading (ScShell *shell);
/* `number` counts from 1, and 0 is no class. */
void sc_command_set_class (ScShell *shell, int number);
