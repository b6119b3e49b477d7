/* Every way into a window but paste and drop: dialog, command line, the folder and the sample. A
 * file that cannot be read gives a message, and the open work stays. */

#pragma once

#include "ui/window/shell.h"

void sc_open_source (ScShell *shell, const ScSource *source);
void sc_open_file (ScShell *shell, GFile *file);
void sc_open_chosen_file (ScShell *shell);
void sc_open_chosen_folder (ScShell *shell);
void sc_open_sample (ScShell *shell);
void sc_open_neighbour (ScShell *shell, int steps);
