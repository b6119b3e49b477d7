/* What the window's keys and menus do to the open folder. */

#pragma once

#include "app/formats/dataset/kind.h"
#include "ui/window/shell.h"

/* Marks the image as done, and goes on to the next. */
void sc_command_finish_image (ScShell *shell);
void sc_command_apply_to_all (ScShell *shell);
void sc_command_import_coco (ScShell *shell);
void sc_command_import_dataset (ScShell *shell);
/* `choice` is an ScDatasetKind, or SC_N_DATASET_KINDS for COCO with run lengths. */
void sc_command_export_dataset (ScShell *shell, int choice);
