/* Saving a project, and the question before closing. */

#pragma once

#include "ui/window/shell.h"

void sc_save (ScShell *shell);
void sc_save_as (ScShell *shell);

/* Closes the window if the answer is to save or to discard. */
void sc_save_ask_before_closing (ScShell *shell);
