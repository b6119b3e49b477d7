/* Every way out of a window: files and the clipboard. */

#pragma once

#include "app/export/export.h"
#include "ui/window/shell.h"

/* Asks only for a name. */
void sc_export_directly (ScShell *shell, ScExportKind kind);
void sc_export_by_dialog (ScShell *shell);
/* Repeats the last export on the open image, or else opens the dialog. */
void sc_export_again (ScShell *shell);
void sc_export_all_by_dialog (ScShell *shell);
void sc_export_to_clipboard (ScShell *shell);
