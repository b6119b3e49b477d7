/* Images and files that are pasted or dropped. An image arrives as the bytes of a file, since a
 * texture would have lost its profile, its orientation and its depth. */

#pragma once

#include "ui/window/shell.h"

void sc_transfer_paste (ScShell *shell);
void sc_transfer_accept_drops (ScShell *shell, GtkWidget *widget);
