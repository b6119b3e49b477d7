/* The file that an export would write, read back, with its size. */
#pragma once

#include <gtk/gtk.h>

#include "app/export/export.h"
#include "app/workspace/session.h"

#define SC_TYPE_EXPORT_PREVIEW (sc_export_preview_get_type ())
G_DECLARE_FINAL_TYPE (ScExportPreview, sc_export_preview, SC, EXPORT_PREVIEW, GtkBox)

/* Of an export in `parts` or of all pages, it shows one. */
void sc_export_preview_show (ScExportPreview *self, ScSession *session, const ScExportSpec *spec,
                             gboolean parts);
