/* From a settled result to the bytes of a file. Any thread may export: it uses a queue of its own
 * on the result's device. */
#pragma once

#include "app/chain/result.h"
#include "app/files/encode.h"

typedef enum
{
  SC_EXPORT_RESULT, /* the cut-out if there is a cut, and else the processed image */
  SC_EXPORT_MASK,
  SC_EXPORT_STROKES,
} ScExportKind;

typedef struct
{
  ScExportKind kind;
  ScFormat format;
} ScExportSpec;

/* Refuses what could not work for any image, such as a mask in a lossy format. */
gboolean sc_export_check (const ScExportSpec *spec, GError **error);
/* Whether transparent pixels would be put on a colour. */
gboolean sc_export_loses_alpha (const ScResult *result, const ScExportSpec *spec);

GBytes *sc_export_encode (const ScResult *result, const ScExportSpec *spec, GError **error);
