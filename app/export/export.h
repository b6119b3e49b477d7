/* From a settled result to the bytes of a file. Any thread may export: it uses a queue of its own
 * on the result's device. */

#pragma once

#include "app/chain/result.h"
#include "app/formats/image/encode.h"

#define SC_DEFAULT_BINS 4

typedef enum
{
  SC_EXPORT_RESULT, /* the cut-out if there is a cut, and else the processed image */
  SC_EXPORT_PROCESSED,
  SC_EXPORT_MASK,
  SC_EXPORT_MATTE,
  SC_EXPORT_LABELS,
  SC_EXPORT_COCO,
  SC_EXPORT_STROKES,
  SC_EXPORT_PALETTE,
  SC_EXPORT_HISTOGRAM,
  SC_N_EXPORT_KINDS,
} ScExportKind;

typedef struct
{
  const char *name;
  guint formats;         /* a bit for each ScFormat; 0 for text */
  const char *extension; /* of text */
  gboolean is_picture, needs_cut;
} ScExportKindSpec;

typedef struct
{
  ScExportKind kind;
  ScFormat format;

  /* For pictures. */
  gboolean indexed;
  gboolean crop;
  gboolean srgb;
  gboolean keep_location;
  gboolean opaque;    /* on `background` even if the format has alpha */
  ScColor background; /* in sRGB */

  gboolean hex_list; /* a palette that is not GIMP's */
  int bins;
} ScExportSpec;

const ScExportKindSpec *sc_export_kind_spec (ScExportKind kind);

/* PNG, on white where a colour is needed. */
ScExportSpec sc_export_spec_default (ScExportKind kind);
const char *sc_export_extension (const ScExportSpec *spec);

/* Takes the format from a file's name, and refuses one that cannot hold the export. */
gboolean sc_export_adopt_name (ScExportSpec *spec, const char *path, GError **error);
gboolean sc_export_is_indexed (const ScExportSpec *spec);

/* The document whose result the export needs, which is mostly `document` itself. */
ScDocument *sc_export_prepare_document (ScDocument *document, const ScExportSpec *spec);

/* Whether transparent pixels go on a colour only because the format has no alpha. */
gboolean sc_export_loses_alpha (const ScResult *result, const ScExportSpec *spec);
GBytes *sc_export_encode (const ScResult *result, const ScExportSpec *spec, GError **error);
