#include "config.h"

#include "app/export/spec.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"

#define ANY_FORMAT ((1 << SC_N_FORMATS) - 1)
#define LOSSLESS_GREY (1 << SC_FORMAT_PNG | 1 << SC_FORMAT_TIFF)

static const ScExportKindSpec kinds[SC_N_EXPORT_KINDS] = {
  [SC_EXPORT_RESULT] = { "result", ANY_FORMAT, .is_picture = TRUE, .can_single_out = TRUE },
  [SC_EXPORT_PROCESSED] = { "processed", ANY_FORMAT, .is_picture = TRUE },
  [SC_EXPORT_MASK] = { "mask", LOSSLESS_GREY, .needs_cut = TRUE, .can_single_out = TRUE },
  [SC_EXPORT_MATTE] = { "matte", LOSSLESS_GREY, .needs_cut = TRUE, .can_single_out = TRUE },
  [SC_EXPORT_LABELS] = { "labels", LOSSLESS_GREY, .needs_cut = TRUE },
  [SC_EXPORT_COCO] = { "coco", .extension = "json", .needs_cut = TRUE },
  [SC_EXPORT_CLASS_LABELS] = { "class-labels", LOSSLESS_GREY, .needs_cut = TRUE },
  [SC_EXPORT_MEASUREMENTS] = { "measurements", .extension = "csv", .needs_cut = TRUE },
  [SC_EXPORT_STROKES] = { "strokes", LOSSLESS_GREY, .can_single_out = TRUE },
  [SC_EXPORT_PALETTE] = { "palette" },
  [SC_EXPORT_HISTOGRAM] = { "histogram", .extension = "csv" },
  [SC_EXPORT_SEPARATIONS] = { "separations", .extension = "png" },
};

const ScExportKindSpec *
sc_export_kind_spec (ScExportKind kind)
{
  return &kinds[kind];
}

ScExportSpec
sc_export_spec_default (ScExportKind kind)
{
  return (ScExportSpec){ kind, SC_FORMAT_PNG, .bins = SC_DEFAULT_BINS };
}

const char *
sc_export_extension (const ScExportSpec *spec)
{
  return kinds[spec->kind].formats != 0    ? sc_format_spec (spec->format)->extensions[0]
         : spec->kind == SC_EXPORT_PALETTE ? sc_palette_extension (spec->palette_format)
                                           : kinds[spec->kind].extension;
}

gboolean
sc_export_is_indexed (const ScExportSpec *spec)
{
  return kinds[spec->kind].is_picture && (spec->indexed || spec->format == SC_FORMAT_GIF);
}

gboolean
sc_export_holds_pages (const ScExportSpec *spec)
{
  return spec->kind == SC_EXPORT_MEASUREMENTS
         || (kinds[spec->kind].formats != 0 && spec->format == SC_FORMAT_TIFF);
}

gboolean
sc_export_adopt_name (ScExportSpec *spec, const char *path, GError **error)
{
  guint formats = kinds[spec->kind].formats;
  ScFormat named;

  if (spec->kind == SC_EXPORT_PALETTE)
    return sc_palette_format_from_name (path, &spec->palette_format, error);
  if (formats == 0)
    return strchr (path, '.') == NULL || !sc_format_from_name (path, &named, NULL)
           || sc_fail_usage (error, _ ("This is written as .%s, not as an image"),
                             kinds[spec->kind].extension);
  if (!sc_format_from_name (path, &spec->format, error))
    return FALSE;
  if ((formats >> spec->format & 1) == 0)
    return sc_fail_usage (error, _ ("Masks, labels and strokes are written as PNG or TIFF"));
  if (sc_export_is_indexed (spec) && spec->format != SC_FORMAT_PNG && spec->format != SC_FORMAT_GIF)
    return sc_fail_usage (error, _ ("Indexed images are written as PNG or GIF"));
  return TRUE;
}

ScTarget
sc_export_target (const ScExportSpec *spec)
{
  ScStage last = kinds[spec->kind].is_picture ? SC_STAGE_BACKGROUND : SC_STAGE_COLORS;

  if (spec->kind == SC_EXPORT_STROKES)
    last = SC_STAGE_DENOISE;
  else if (kinds[spec->kind].needs_cut)
    last = kinds[spec->kind].can_single_out ? SC_STAGE_EDGE : SC_STAGE_CUT;
  return (ScTarget){
    .last = last,
    .object = kinds[spec->kind].can_single_out ? spec->object : 0,
    .uncut = spec->kind == SC_EXPORT_PROCESSED,
    .indexed = sc_export_is_indexed (spec),
  };
}
