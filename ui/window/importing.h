/* Each of these asks for a file, and imports it into the open document. */

#pragma once

#include "ui/window/shell.h"

void sc_import_strokes (ScShell *shell);
void sc_import_mask (ScShell *shell);
void sc_import_palette (ScShell *shell);
