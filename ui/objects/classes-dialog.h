/* Adds, renames, merges and removes the classes of the document, or of the whole folder. */

#pragma once

#include <adwaita.h>

#include "app/workspace/workspace.h"

#define SC_TYPE_CLASSES_DIALOG (sc_classes_dialog_get_type ())
G_DECLARE_FINAL_TYPE (ScClassesDialog, sc_classes_dialog, SC, CLASSES_DIALOG, AdwPreferencesWindow)

/* The workspace is the parent's. */
void sc_classes_dialog_present (GtkWindow *parent, ScWorkspace *workspace);
