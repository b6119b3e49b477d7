#include "config.h"

#include "app/export/export.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/export/download.h"
#include "app/export/labelling.h"
#include "app/export/layout.h"
#include "app/export/picture.h"
#include "app/export/sheet.h"
#include "app/export/vector.h"
#include "app/formats/labels/coco.h"
#include "app/formats/palette/palette-file.h"
#include "app/io/io.h"
#include "gpu/palette/histogram.h"

gboolean
sc_export_loses_alpha (const ScResult *result, const ScExportSpec *spec)
{
  ScPreset preset = sc_preset_of (result->document);

  return sc_export_kind_spec (spec->kind)->is_picture
         && (sc_result_get_alpha (result) != NULL || sc_preset_may_pad (&preset))
         && sc_preset_get_background (&preset) == SC_BACKGROUND_TRANSPARENT
         && !sc_format_spec (spec->format)->has_alpha;
}

gboolean
sc_export_reads (const ScImage *image, const ScPreset *preset, const char *path)
{
  const char *picture = sc_preset_get_picture (preset);

  return (image->path != NULL && sc_same_file (path, image->path))
         || (picture != NULL && sc_same_file (path, picture));
}

/* A mask lies where its image does, but says nothing of the camera or the author. */
static ScImage *
place_mask (ScImage *mask, const ScResult *result)
{
  if (mask == NULL)
    return NULL;
  mask->metadata = sc_metadata_copy_geometry (&result->document->image->metadata, 0, 0);
  sc_scale_write (&result->document->scale, &mask->metadata);
  return mask;
}

static ScDevice *
open_queue (const ScResult *result)
{
  return sc_device_open_sibling (sc_result_get_device (result), SC_PRIORITY_NORMAL);
}

static ScImage *
make_blank (const ScResult *result, ScSampleType type, GError **error)
{
  const ScImage *image = result->document->image;
  ScImage *blank = sc_image_allocate (image->width, image->height, type, 1, FALSE, error);

  if (blank != NULL)
    memset (sc_image_edit_samples (blank), 0, g_bytes_get_size (blank->samples));
  return blank;
}

static ScImage *
fetch_mask (ScDevice *device, const ScResult *result, GError **error)
{
  return result->scene.mask != NULL ? sc_export_download_bytes (device, result->scene.mask, error)
                                    : make_blank (result, SC_SAMPLE_U8, error);
}

static ScImage *
fetch_matte (ScDevice *device, const ScResult *result, GError **error)
{
  const ScBuffer *matte = result->scene.matte;
  ScSampleFormat grey =
      sc_sample_format (MIN (result->document->image->format.type, SC_SAMPLE_U16), 1, FALSE);

  if (matte == NULL)
    return make_blank (result, grey.type, error);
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

/* A count of none is a result, and so is a page without objects among others. */
static gboolean
check_result (const ScResult *result, const ScExportSpec *spec, GError **error)
{
  gboolean may_be_empty = sc_params_stage_is_on (&result->params, SC_STAGE_CUT)
                          && (spec->all_pages || sc_document_is_counting (result->document));

  g_return_val_if_fail (!result->draft, FALSE);

  if (sc_export_kind_spec (spec->kind)->needs_cut && result->labels == NULL && !may_be_empty)
    return sc_fail (error, "%s", sc_result_explain_missing_cut (result));
  if ((spec->kind == SC_EXPORT_PALETTE || sc_export_is_indexed (spec))
      && result->scene.indices == NULL)
    return sc_fail (error, _ ("Colors is switched off"));
  return TRUE;
}

static ScImage *
paint_labels (ScDevice *device, const ScResult *result, const ScExportSpec *spec, GError **error)
{
  g_autoptr (ScLabels) labels = sc_export_fetch_labels (device, result, error);

  return labels != NULL ? sc_export_paint_labels (result->document, labels, spec, error) : NULL;
}

ScImage *
sc_export_render (const ScResult *result, const ScExportSpec *spec, GError **error)
{
  if (!check_result (result, spec, error))
    return NULL;

  g_autoptr (ScDevice) device = open_queue (result);
  switch (spec->kind)
    {
    case SC_EXPORT_MASK:
      return place_mask (fetch_mask (device, result, error), result);
    case SC_EXPORT_MATTE:
      return place_mask (fetch_matte (device, result, error), result);
    case SC_EXPORT_LABELS:
    case SC_EXPORT_CLASS_LABELS:
      return paint_labels (device, result, spec, error);
    case SC_EXPORT_STROKES:
      return sc_export_paint_strokes (result->document, spec->object, error);
    default:
      return sc_export_fetch_picture (device, result, spec, error);
    }
}

ScTable *
sc_export_measure (const ScResult *result, const char *name, GError **error)
{
  g_autoptr (ScDevice) device = open_queue (result);
  g_autoptr (ScLabels) labels = sc_export_fetch_labels (device, result, error);

  return labels != NULL ? sc_table_measure (result->document, labels, name) : NULL;
}

static GBytes *
encode_text (const ScResult *result, const ScExportSpec *spec, GError **error)
{
  if (spec->kind == SC_EXPORT_PALETTE)
    return sc_palette_encode (result->palette.colors, result->palette.count, spec->palette_format,
                              error);
  if (spec->kind == SC_EXPORT_MEASUREMENTS)
    {
      g_autoptr (ScTable) table = sc_export_measure (result, NULL, error);

      return table != NULL ? sc_sheet_encode (&table, 1, SC_SHEET_CSV) : NULL;
    }

  g_autoptr (ScDevice) device = open_queue (result);
  if (spec->kind == SC_EXPORT_HISTOGRAM)
    return encode_histogram (device, result, spec->bins, error);

  g_autoptr (ScLabels) labels = sc_export_fetch_labels (device, result, error);
  return labels != NULL ? sc_coco_encode (result->document, labels) : NULL;
}

static GBytes *
encode_shapes (const ScResult *result, const ScExportSpec *spec, const ScPreset *preset,
               GError **error)
{
  g_autoptr (ScDevice) device = open_queue (result);
  ScFraming framing;

  if (!sc_layout_frame (device, result, &framing, error))
    return NULL;

  ScBox view = sc_framing_get_view (&framing);
  ScVectorPage page = {
    { (int) lround (view.x), (int) lround (view.y), (int) lround (view.width),
      (int) lround (view.height) },
    framing.width,
    framing.height,
    sc_preset_get_background (preset) == SC_BACKGROUND_COLOR,
    sc_color_from_rgb (preset->background.rgb),
    spec->object,
  };
  return sc_export_encode_vector (result, &page, error);
}

GBytes *
sc_export_encode (const ScResult *result, const ScExportSpec *spec, GError **error)
{
  ScPreset preset = sc_preset_of (result->document);

  g_return_val_if_fail (spec->kind != SC_EXPORT_SEPARATIONS, NULL);

  if (sc_export_kind_spec (spec->kind)->formats == 0)
    return check_result (result, spec, error) ? encode_text (result, spec, error) : NULL;
  if (spec->format == SC_FORMAT_SVG)
    return encode_shapes (result, spec, &preset, error);

  g_autoptr (ScImage) image = sc_export_render (result, spec, error);
  return image != NULL ? sc_image_encode_at (image, spec->format,
                                             sc_preset_get_quality (&preset, spec->format), error)
                       : NULL;
}
