#pragma once

#include "app/export/spec.h"

/* Sentences on what the export's format cannot carry over from `source`, or NULL. */
char *sc_export_describe_losses (const ScDocument *document, const ScPreset *preset,
                                 const ScExportSpec *spec);
