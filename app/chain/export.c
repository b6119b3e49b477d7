#include "config.h"

#include "app/chain/export.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"

gboolean
sc_export_check (const ScExportSpec *spec, GError **error)
{
  if (spec->kind != SC_EXPORT_RESULT && spec->format != SC_FORMAT_PNG
      && spec->format != SC_FORMAT_TIFF)
    return sc_fail_usage (error, _ ("Masks and strokes are written as PNG or TIFF"));
  return TRUE;
}

static gboolean
has_transparency (const ScResult *result)
{
  return result->scene.mask != NULL || result->scene.alpha != NULL;
}

gboolean
sc_export_loses_alpha (const ScResult *result, const ScExportSpec *spec)
{
  return spec->kind == SC_EXPORT_RESULT && has_transparency (result)
         && !sc_format_spec (spec->format)->has_alpha;
}

static ScImage *
download (ScDevice *device, const ScBuffer *samples, const ScSampleFormat *format, GError **error)
{
  g_autofree void *copy = g_try_malloc (samples->size);

  if (copy == NULL)
    sc_device_fail (device, SC_DEVICE_ERROR_NO_MEMORY, _ ("Not enough memory for the export"));
  sc_device_download (device, copy, samples->data, samples->size);
  if (!sc_device_finish (device, error))
    return NULL;
  return sc_image_new (samples->width, samples->height, format->type, format->colors,
                       format->has_alpha, g_steal_pointer (&copy));
}

/* The source's depth where the file format has it, and its range as far as that depth allows. */
static ScSampleFormat
choose_samples (const ScResult *result, const ScExportSpec *spec)
{
  const ScFormatSpec *file = sc_format_spec (spec->format);
  ScSampleFormat source = result->document->image->format;
  ScSampleFormat format = sc_sample_format (MIN (source.type, file->deepest), source.colors,
                                            has_transparency (result) && file->has_alpha);

  if (format.type == source.type)
    {
      format.black = source.black;
      format.white = source.white;
    }
  return format;
}

static ScImage *
fetch_picture (ScDevice *device, const ScResult *result, const ScExportSpec *spec, GError **error)
{
  const ScScene *scene = &result->scene;
  ScImage *source = result->document->image;
  ScSampleFormat format = choose_samples (result, spec);

  /* An untouched image keeps its samples exactly, NaN and all. */
  if (scene->picture == scene->source && scene->mask == NULL && format.type == source->format.type
      && format.has_alpha == source->format.has_alpha)
    return sc_image_ref (source);

  const ScColor white = { { 255, 255, 255 } };
  g_autoptr (ScBuffer) alpha = scene->mask != NULL
                                   ? sc_pixels_coverage (device, scene->mask, NULL, scene->alpha)
                                   : sc_buffer_ref (scene->alpha);
  g_autoptr (ScBuffer) samples = sc_pixels_pack (device, scene->picture, alpha,
                                                 sc_buffer_bounds (scene->picture), white, &format);
  ScImage *image = download (device, samples, &format, error);
  if (image != NULL && source->profile != NULL)
    image->profile = g_bytes_ref (source->profile);
  return image;
}

static ScImage *
fetch (ScDevice *device, const ScResult *result, const ScExportSpec *spec, GError **error)
{
  ScSampleFormat bytes = sc_sample_format (SC_SAMPLE_U8, 1, FALSE);

  switch (spec->kind)
    {
    case SC_EXPORT_MASK:
      if (result->scene.mask != NULL)
        return download (device, result->scene.mask, &bytes, error);
      sc_fail (error, "%s", sc_result_explain_missing_mask (result));
      return NULL;
    case SC_EXPORT_STROKES:
      if (result->scene.seeds != NULL)
        return download (device, result->scene.seeds, &bytes, error);
      sc_fail (error, _ ("There are no strokes"));
      return NULL;
    default:
      return fetch_picture (device, result, spec, error);
    }
}

GBytes *
sc_export_encode (const ScResult *result, const ScExportSpec *spec, GError **error)
{
  g_return_val_if_fail (!result->draft, NULL);

  if (!sc_export_check (spec, error))
    return NULL;

  g_autoptr (ScDevice) device =
      sc_device_open_sibling (sc_result_get_device (result), SC_PRIORITY_NORMAL);
  g_autoptr (ScImage) image = fetch (device, result, spec, error);
  return image != NULL ? sc_image_encode (image, spec->format, error) : NULL;
}
