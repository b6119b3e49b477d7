#include "config.h"

#include "app/export/export.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/export/labelling.h"
#include "app/export/picture.h"
#include "app/formats/labels/coco.h"
#include "app/formats/palette/palette-file.h"
#include "gpu/palette/histogram.h"

gboolean
sc_export_loses_alpha (const ScResult *result, const ScExportSpec *spec)
{
  return sc_export_kind_spec (spec->kind)->is_picture && sc_result_get_alpha (result) != NULL
         && !spec->opaque && !sc_format_spec (spec->format)->has_alpha;
}

/* Takes over `image`, which is NULL after an error. */
static GBytes *
encode_image (ScImage *image, const ScExportSpec *spec, GError **error)
{
  g_autoptr (ScImage) owned = image;

  return owned != NULL ? sc_image_encode (owned, spec->format, error) : NULL;
}

/* A mask lies where its image does, but says nothing of the camera or the author. */
static ScImage *
place_mask (ScImage *mask, const ScResult *result)
{
  if (mask != NULL)
    mask->metadata = sc_metadata_copy_geometry (&result->document->image->metadata, 0, 0);
  return mask;
}

static GBytes *
encode_labels (ScDevice *device, const ScResult *result, const ScExportSpec *spec, GError **error)
{
  g_autoptr (ScLabels) labels = sc_export_fetch_labels (device, result, error);

  if (labels == NULL)
    return NULL;
  if (spec->kind == SC_EXPORT_COCO)
    return sc_coco_encode (result->document, labels);
  return encode_image (sc_export_paint_labels (result->document, labels,
                                               spec->kind == SC_EXPORT_CLASS_LABELS, error),
                       spec, error);
}

static ScImage *
fetch_matte (ScDevice *device, const ScResult *result, GError **error)
{
  const ScBuffer *matte = result->scene.matte;
  ScSampleFormat grey =
      sc_sample_format (MIN (result->document->image->format.type, SC_SAMPLE_U16), 1, FALSE);

  return sc_export_download (device, (ScPicture){ matte }, NULL, sc_buffer_bounds (matte),
                             (ScColor){ 0 }, &grey, error);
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
  if (sc_export_kind_spec (spec->kind)->needs_cut)
    return sc_result_explain_missing_cut (result);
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

  g_autoptr (ScDevice) device =
      sc_device_open_sibling (sc_result_get_device (result), SC_PRIORITY_NORMAL);
  switch (spec->kind)
    {
    case SC_EXPORT_MASK:
      return encode_image (
          place_mask (sc_export_download_bytes (device, result->scene.mask, error), result), spec,
          error);
    case SC_EXPORT_MATTE:
      return encode_image (place_mask (fetch_matte (device, result, error), result), spec, error);
    case SC_EXPORT_LABELS:
    case SC_EXPORT_CLASS_LABELS:
    case SC_EXPORT_COCO:
      return encode_labels (device, result, spec, error);
    case SC_EXPORT_STROKES:
      return encode_image (sc_export_paint_strokes (result->document, spec->object, error), spec,
                           error);
    case SC_EXPORT_PALETTE:
      return sc_palette_encode (result->palette.colors, result->palette.count, spec->palette_format,
                                error);
    case SC_EXPORT_HISTOGRAM:
      return encode_histogram (device, result, spec->bins, error);
    default:
      return encode_image (sc_export_fetch_picture (device, result, spec, error), spec, error);
    }
}
