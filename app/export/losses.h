#pragma once

#include "app/export/spec.h"

/* Sentences on what the export's format cannot carry over from the document, or NULL. */
char *sc_export_describe_losses (const ScDocument *document, const ScPreset *preset,
                                 const ScExportSpec *spec);
