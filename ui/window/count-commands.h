/* What the window's keys and menus do for counting. They need a document. */

#pragma once

#include "ui/window/shell.h"

void sc_command_keep_finds (ScShell *shell);
void sc_command_previous_page (ScShell *shell);
void sc_command_next_page (ScShell *shell);
/* From the composite through each channel, and round again. */
void sc_command_next_channel (ScShell *shell);
