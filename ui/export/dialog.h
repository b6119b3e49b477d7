/* Asks what to export and where to, shows the result, and stays until the file is written. */

#pragma once

#include <adwaita.h>

#include "app/workspace/workspace.h"

#define SC_TYPE_EXPORT_DIALOG (sc_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (ScExportDialog, sc_export_dialog, SC, EXPORT_DIALOG, AdwWindow)

/* `stem` starts the suggested name. The parent's action "win.toast" reports success. */
void sc_export_dialog_present (GtkWindow *parent, ScSession *session, const char *stem);

/* The same for all images of the workspace's folder. */
void sc_export_dialog_present_all (GtkWindow *parent, ScWorkspace *workspace);
