/* A window's "win." actions and their keys. */

#pragma once

#include "ui/window/shell.h"

/* They follow the document by themselves. */
void sc_actions_install (ScShell *shell);
