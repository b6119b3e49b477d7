/* Shows a job on the whole folder while it runs, and then what failed. It keeps the user from
 * editing what the job reads or writes. */

#pragma once

#include <adwaita.h>

#include "app/workspace/errand.h"
#include "app/workspace/workspace.h"

#define SC_TYPE_ERRAND_DIALOG (sc_errand_dialog_get_type ())
G_DECLARE_FINAL_TYPE (ScErrandDialog, sc_errand_dialog, SC, ERRAND_DIALOG, AdwWindow)

/* The workspace has a tour. The parent's action "win.toast" reports a plain success. */
void sc_errand_dialog_run (GtkWindow *parent, ScWorkspace *workspace, ScErrandOrder order);
