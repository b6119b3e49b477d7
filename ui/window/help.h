/* The manual, the shortcuts window and the About dialog. */

#pragma once

#include "ui/window/shell.h"

void sc_help_show_manual (ScShell *shell);
void sc_help_show_shortcuts (ScShell *shell);
void sc_help_show_about (ScShell *shell);
