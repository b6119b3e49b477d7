/* From a settled result to the bytes of a file. Any thread may export: it uses a queue of its own
 * on the result's device. */
#pragma once

#include "app/count/table.h"
#include "app/export/spec.h"

/* Whether transparent pixels go on a colour only because the format has no alpha. */
gboolean sc_export_loses_alpha (const ScResult *result, const ScExportSpec *spec);

/* Whether `path` is the image or its background, which no export may replace. */
gboolean sc_export_reads (const ScImage *image, const ScPreset *preset, const char *path);

/* For these, the result has at least what sc_export_target() asks for. */
GBytes *sc_export_encode (const ScResult *result, const ScExportSpec *spec, GError **error);
/* What that would encode, for a kind that is an image. */
ScImage *sc_export_render (const ScResult *result, const ScExportSpec *spec, GError **error);
/* `name` is as in sc_table_measure(). A result without objects has an empty table. */
ScTable *sc_export_measure (const ScResult *result, const char *name, GError **error);
