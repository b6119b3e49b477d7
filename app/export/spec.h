/* What an export is to hold, and in which format. */
#pragma once

#include "app/chain/result.h"
#include "app/chain/target.h"
#include "app/document/preset.h"
#include "app/formats/image/encode.h"
#include "app/formats/palette/palette-file.h"

#define SC_DEFAULT_BINS 4

typedef enum
{
  SC_EXPORT_RESULT, /* the cut-out if there is a cut, and else the processed image */
  SC_EXPORT_PROCESSED,
  SC_EXPORT_MASK,
  SC_EXPORT_MATTE,
  SC_EXPORT_LABELS,
  SC_EXPORT_COCO,
  SC_EXPORT_CLASS_LABELS,
  SC_EXPORT_MEASUREMENTS,
  SC_EXPORT_STROKES,
  SC_EXPORT_PALETTE,
  SC_EXPORT_HISTOGRAM,
  SC_EXPORT_SEPARATIONS, /* a file for each ink */
  SC_N_EXPORT_KINDS,
} ScExportKind;

typedef struct
{
  const char *name;
  guint formats; /* a bit for each ScFormat; 0 for text */
  gboolean is_picture, needs_cut;
  gboolean can_single_out; /* it may be of one object */
  const char *extension;   /* of text */
} ScExportKindSpec;

typedef struct
{
  ScExportKind kind;
  ScFormat format;
  int object; /* the id of the only one, where the kind allows that, or 0 for all */
  gboolean all_pages;
  gboolean needs_model; /* fails without it, where the window would let the colors stand in */
  gboolean has_preset;  /* else the document has the background, the size and the quality */
  ScPreset preset;

  /* For pictures. */
  gboolean indexed;
  gboolean srgb;
  gboolean keep_location;

  ScPaletteFormat palette_format;
  int bins;
} ScExportSpec;

const ScExportKindSpec *sc_export_kind_spec (ScExportKind kind);

/* As PNG. */
ScExportSpec sc_export_spec_default (ScExportKind kind);
const char *sc_export_extension (const ScExportSpec *spec);

/* Takes the format from a file's name, and refuses one that cannot hold the export. */
gboolean sc_export_adopt_name (ScExportSpec *spec, const char *path, GError **error);
gboolean sc_export_is_indexed (const ScExportSpec *spec);
/* Whether one file can hold it for several pages. */
gboolean sc_export_holds_pages (const ScExportSpec *spec);

/* What the chain has to make for it. */
ScTarget sc_export_target (const ScExportSpec *spec);
