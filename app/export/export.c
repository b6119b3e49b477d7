#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/export/export-private.h"
#include "app/formats/labels/coco.h"
#include "app/formats/palette/palette-file.h"
#include "gpu/palette/histogram.h"

#define ANY_FORMAT ((1 << SC_N_FORMATS) - 1)
#define LOSSLESS_GREY (1 << SC_FORMAT_PNG | 1 << SC_FORMAT_TIFF)

static const ScExportKindSpec kinds[SC_N_EXPORT_KINDS] = {
  [SC_EXPORT_RESULT] = { "result", ANY_FORMAT, .is_picture = TRUE },
  [SC_EXPORT_PROCESSED] = { "processed", ANY_FORMAT, .is_picture = TRUE },
  [SC_EXPORT_MASK] = { "mask", LOSSLESS_GREY, .needs_cut = TRUE },
  [SC_EXPORT_MATTE] = { "matte", LOSSLESS_GREY, .needs_cut = TRUE },
  [SC_EXPORT_LABELS] = { "labels", 1 << SC_FORMAT_PNG, .needs_cut = TRUE },
  [SC_EXPORT_COCO] = { "coco", .extension = "json", .needs_cut = TRUE },
  [SC_EXPORT_STROKES] = { "strokes", LOSSLESS_GREY },
  [SC_EXPORT_PALETTE] = { "palette", .extension = "gpl" },
  [SC_EXPORT_HISTOGRAM] = { "histogram", .extension = "csv" },
};

const ScExportKindSpec *
sc_export_kind_spec (ScExportKind kind)
{
  return &kinds[kind];
}

ScExportSpec
sc_export_spec_default (ScExportKind kind)
{
  return (ScExportSpec){ kind, SC_FORMAT_PNG, .background = { { 255, 255, 255 } },
                         .bins = SC_DEFAULT_BINS };
}

const char *
sc_export_extension (const ScExportSpec *spec)
{
  return kinds[spec->kind].formats != 0 ? sc_format_spec (spec->format)->extensions[0]
         : spec->hex_list               ? "hex"
                                        : kinds[spec->kind].extension;
}

gboolean
sc_export_is_indexed (const ScExportSpec *spec)
{
  return kinds[spec->kind].is_picture && (spec->indexed || spec->format == SC_FORMAT_GIF);
}

gboolean
sc_export_adopt_name (ScExportSpec *spec, const char *path, GError **error)
{
  const char *dot = strrchr (path, '.');
  guint formats = kinds[spec->kind].formats;

  spec->hex_list = spec->kind == SC_EXPORT_PALETTE
                   && g_ascii_strcasecmp (dot != NULL ? dot + 1 : path, "gpl") != 0;
  if (formats == 0)
    return TRUE;
  if (!sc_format_from_name (path, &spec->format, error))
    return FALSE;
  if ((formats >> spec->format & 1) == 0)
    return formats == LOSSLESS_GREY
               ? sc_fail_usage (error, _ ("Masks and strokes are written as PNG or TIFF"))
               : sc_fail_usage (error, _ ("Labels are written as PNG"));
  if (sc_export_is_indexed (spec) && spec->format != SC_FORMAT_PNG && spec->format != SC_FORMAT_GIF)
    return sc_fail_usage (error, _ ("Indexed images are written as PNG or GIF"));
  return TRUE;
}

ScDocument *
sc_export_prepare_document (ScDocument *document, const ScExportSpec *spec)
{
  g_autoptr (ScDocument) prepared = sc_document_copy (document);
  double *value = prepared->params.value;

  if (spec->kind == SC_EXPORT_PROCESSED)
    value[SC_PARAM_CUT] = FALSE;
  if (spec->kind == SC_EXPORT_STROKES)
    value[SC_PARAM_CUT] = TRUE;
  if (sc_export_is_indexed (spec))
    {
      if (value[SC_PARAM_COLORS] == 0)
        {
          value[SC_PARAM_K] = SC_MAX_COLORS;
          value[SC_PARAM_COLORS] = TRUE;
          sc_document_take_locked (prepared, NULL);
        }

      /* Transparency, or the colour that stands in for it, takes one entry. */
      if (value[SC_PARAM_K] == SC_MAX_COLORS
          && (sc_document_asks_for_cut (prepared) || sc_image_has_holes (prepared->image)))
        value[SC_PARAM_K]--;
    }
  return sc_document_ref (sc_params_equal (&prepared->params, &document->params) ? document
                                                                                 : prepared);
}

gboolean
sc_export_loses_alpha (const ScResult *result, const ScExportSpec *spec)
{
  return kinds[spec->kind].is_picture && sc_result_get_alpha (result) != NULL && !spec->opaque
         && !sc_format_spec (spec->format)->has_alpha;
}

static ScImage *
fetch_labels (ScDevice *device, const ScResult *result, GError **error)
{
  static const guint8 palette[][4] = {
    { 0, 0, 0, 255 }, { SC_OBJECT_RGB >> 16, SC_OBJECT_RGB >> 8 & 255, SC_OBJECT_RGB & 255, 255 }
  };
  ScImage *image = sc_export_download_bytes (device, result->scene.mask, error);

  if (image == NULL)
    return NULL;

  guint8 *labels = (guint8 *) g_bytes_get_data (image->samples, NULL);

  for (ptrdiff_t pixel = 0; pixel < sc_index (0, image->height, image->width); pixel++)
    labels[pixel] = labels[pixel] != 0;
  image->palette = g_bytes_new_static (palette, sizeof palette);
  return image;
}

static ScImage *
fetch (ScDevice *device, const ScResult *result, const ScExportSpec *spec, GError **error)
{
  const ScScene *scene = &result->scene;
  ScSampleFormat grey =
      sc_sample_format (MIN (result->document->image->format.type, SC_SAMPLE_U16), 1, FALSE);

  switch (spec->kind)
    {
    case SC_EXPORT_MASK:
    case SC_EXPORT_COCO:
      return sc_export_download_bytes (device, scene->mask, error);
    case SC_EXPORT_MATTE:
      return sc_export_download (device, (ScPicture){ scene->matte }, NULL,
                                 sc_buffer_bounds (scene->matte), spec->background, &grey, error);
    case SC_EXPORT_LABELS:
      return fetch_labels (device, result, error);
    case SC_EXPORT_STROKES:
      return sc_export_download_bytes (device, scene->seeds, error);
    default:
      return sc_export_fetch_picture (device, result, spec, error);
    }
}

static GBytes *
encode_histogram (ScDevice *device, const ScResult *result, int bins, GError **error)
{
  g_autofree uint32_t *counts = g_new0 (uint32_t, (gsize) bins * bins * bins);

  sc_histogram_of_colors (device, result->scene.picture, sc_result_get_alpha (result),
                          (const int[]){ bins, bins, bins }, counts);
  if (!sc_device_finish (device, error))
    return NULL;

  GString *text = g_string_new ("r,g,b,count\n");

  for (int bin = 0; bin < bins * bins * bins; bin++)
    g_string_append_printf (text, "%d,%d,%d,%u\n", bin / bins / bins, bin / bins % bins, bin % bins,
                            counts[bin]);
  return g_string_free_to_bytes (text);
}

static const char *
explain_missing (const ScResult *result, const ScExportSpec *spec)
{
  if (kinds[spec->kind].needs_cut)
    return sc_result_explain_missing_mask (result);
  if (spec->kind == SC_EXPORT_STROKES
      && (result->scene.seeds == NULL
          || (result->document->strokes == NULL && result->document->base_seeds == NULL)))
    return _ ("There are no strokes");
  if ((spec->kind == SC_EXPORT_PALETTE || sc_export_is_indexed (spec))
      && result->scene.indices == NULL)
    return _ ("Colors is switched off");
  return NULL;
}

GBytes *
sc_export_encode (const ScResult *result, const ScExportSpec *spec, GError **error)
{
  g_return_val_if_fail (!result->draft, NULL);

  if (explain_missing (result, spec) != NULL)
    {
      sc_fail (error, "%s", explain_missing (result, spec));
      return NULL;
    }
  if (spec->kind == SC_EXPORT_PALETTE)
    return sc_palette_encode (result->palette.colors, result->palette.count, !spec->hex_list);

  g_autoptr (ScDevice) device =
      sc_device_open_sibling (sc_result_get_device (result), SC_PRIORITY_NORMAL);

  if (spec->kind == SC_EXPORT_HISTOGRAM)
    return encode_histogram (device, result, spec->bins, error);

  const char *path = result->document->image->path;
  g_autofree char *name = g_path_get_basename (path != NULL ? path : "pasted.png");
  g_autoptr (ScImage) image = fetch (device, result, spec, error);

  if (image == NULL)
    return NULL;
  return spec->kind == SC_EXPORT_COCO ? sc_coco_encode (image, name)
                                      : sc_image_encode (image, spec->format, error);
}
