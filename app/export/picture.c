#include "config.h"

#include "app/export/picture.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/export/channels.h"
#include "app/export/hidden.h"
#include "app/export/other-channels.h"
#include "app/formats/image/profile.h"
#include "app/formats/metadata/carry.h"
#include "gpu/core/host-memory.h"
#include "gpu/pixels/pixels-math.h"

static ScImage *
download (ScDevice *device, const ScBuffer *samples, const ScSampleFormat *format, GError **error)
{
  g_autofree void *copy = sc_host_allocate (samples->size);

  if (copy == NULL)
    sc_device_fail (device, SC_DEVICE_ERROR_NO_MEMORY, _ ("Not enough memory for the export"));
  else
    sc_device_download (device, copy, samples->data, samples->size);
  if (!sc_device_finish (device, error))
    return NULL;
  return sc_image_new (samples->width, samples->height, format->type, format->colors,
                       format->has_alpha, g_steal_pointer (&copy));
}

ScImage *
sc_export_download (ScDevice *device, ScPicture picture, const ScBuffer *alpha, ScRect area,
                    ScColor backdrop, const ScSampleFormat *format, GError **error)
{
  g_autoptr (ScBuffer) samples = sc_pixels_pack (device, picture, alpha, area, backdrop, format);

  return download (device, samples, format, error);
}

ScImage *
sc_export_download_bytes (ScDevice *device, const ScBuffer *bytes, GError **error)
{
  return download (device, bytes, &(ScSampleFormat){ SC_SAMPLE_U8, 1 }, error);
}

static ScImage *
fetch_alpha (ScDevice *device, const ScBuffer *alpha, ScRect area, GError **error)
{
  ScSampleFormat bytes = sc_sample_format (SC_SAMPLE_U8, 1, FALSE);

  return sc_export_download (device, (ScPicture){ alpha }, NULL, area, (ScColor){ 0 }, &bytes,
                             error);
}

static gboolean
crop (ScDevice *device, const ScBuffer *alpha, ScRect *area, GError **error)
{
  g_autoptr (ScImage) opacities = fetch_alpha (device, alpha, *area, error);

  if (opacities == NULL)
    return FALSE;
  *area = sc_image_bound_nonzero (opacities);
  return area->width > 0
         || sc_fail (error, _ ("The object is empty, so there is nothing to crop to"));
}

/* Converts where that is asked for, or where the file could not carry the profile. */
static gboolean
must_convert (GBytes *profile, const ScExportSpec *spec, int colors)
{
  return profile != NULL
         && (spec->srgb || spec->format == SC_FORMAT_GIF || !sc_profile_suits (profile, colors));
}

static ScColor
choose_backdrop (GBytes *profile, const ScExportSpec *spec)
{
  return sc_profile_adopt_color (profile, spec->background);
}

/* The source's depth where the file format has it, and its range as far as that depth allows. */
static ScSampleFormat
choose_samples (const ScResult *result, const ScExportSpec *spec)
{
  const ScFormatSpec *file = sc_format_spec (spec->format);
  ScSampleFormat source = result->document->image->format;
  gboolean transparent = sc_result_get_alpha (result) != NULL,
           keeps_alpha = transparent && file->has_alpha && !spec->opaque;
  gboolean on_color = transparent && !keeps_alpha
                      && (spec->background.v[0] != spec->background.v[1]
                          || spec->background.v[1] != spec->background.v[2]);
  int colors = sc_scene_final_picture (&result->scene).colors->channels;
  ScSampleFormat format =
      sc_sample_format (MIN (source.type, file->deepest),
                        on_color || spec->format == SC_FORMAT_WEBP ? 3 : colors, keeps_alpha);

  if (format.type == source.type)
    {
      format.black = source.black;
      format.white = source.white;
    }
  return format;
}

/* Puts back what only the source has, and takes out what the cut has removed. */
static ScImage *
finish (ScImage *picture, const ScExportOrigin *origin, GError **error)
{
  const ScImage *source = origin->source;
  gboolean restores = origin->channels != NULL;
  g_autoptr (ScImage) image =
      restores ? sc_export_restore_channels (picture, origin, error) : sc_image_ref (picture);

  if (image != NULL && origin->is_cut && image->format.has_alpha
      && !(restores && source->metadata.has_no_data) && !sc_image_replace_hidden (image, error))
    return NULL;
  return g_steal_pointer (&image);
}

static ScImage *
fetch_direct (ScDevice *device, const ScResult *result, const ScExportSpec *spec, ScRect area,
              GError **error)
{
  const ScScene *scene = &result->scene;
  const ScImage *source = result->document->image;
  const ScBuffer *alpha = sc_result_get_alpha (result);
  ScPicture picture = sc_scene_final_picture (scene);
  ScSampleFormat format = choose_samples (result, spec);
  gboolean converts = must_convert (source->profile, spec, format.colors),
           is_alike = format.type == source->format.type && format.colors == source->format.colors,
           may_stray = is_alike && scene->indices == NULL && sc_image_may_have_strays (source)
                       && !sc_params_remove_hot_pixels (&result->params);
  g_autoptr (ScImage) opacities = NULL;
  g_autoptr (ScImage) channels = NULL;
  g_autoptr (ScImage) packed = NULL;

  if (alpha != NULL && (may_stray || source->channels != NULL)
      && (opacities = fetch_alpha (device, alpha, area, error)) == NULL)
    return NULL;
  if (source->channels != NULL && spec->format == SC_FORMAT_TIFF
      && (channels = sc_export_denoise_other_channels (device, result, error)) == NULL)
    return NULL;

  ScExportOrigin origin = { source,
                            area.x,
                            area.y,
                            opacities,
                            channels,
                            .is_cut = scene->mask != NULL,
                            .has_palette = scene->indices != NULL };

  /* An untouched image keeps its samples exactly, NaN and all. */
  if (picture.colors == scene->source && !origin.is_cut && !converts && is_alike
      && sc_rect_equal (area, sc_buffer_bounds (scene->source))
      && format.has_alpha == source->format.has_alpha)
    {
      packed = sc_image_new (area.width, area.height, format.type, format.colors, format.has_alpha,
                             NULL);
      packed->samples = g_bytes_ref (source->samples);
    }
  else if ((packed = sc_export_download (device, picture, alpha, area,
                                         choose_backdrop (source->profile, spec), &format, error))
           == NULL)
    return NULL;
  else if (may_stray)
    sc_export_restore_strays (packed, &origin);
  if (converts)
    sc_profile_convert_to_srgb (source->profile, &format, sc_image_edit_samples (packed),
                                (gsize) area.width * area.height);

  ScImage *image = finish (packed, &origin, error);

  if (image != NULL && !converts && source->profile != NULL)
    image->profile = g_bytes_ref (source->profile);
  return image;
}

/* Crops in place. Pixels that are less than half opaque get the index `hidden`; returns whether
 * there are any. */
static gboolean
crop_indices (guint8 *indices, int width, ScRect area, const guint8 *opacities, int hidden)
{
  gboolean any_hidden = FALSE;

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      {
        ptrdiff_t pixel = sc_index (x, y, area.width);
        gboolean is_hidden = opacities != NULL && opacities[pixel] < 128;

        indices[pixel] =
            is_hidden ? (guint8) hidden : indices[sc_index (area.x + x, area.y + y, width)];
        any_hidden |= is_hidden;
      }
  return any_hidden;
}

static ScImage *
fetch_indexed (ScDevice *device, const ScResult *result, const ScExportSpec *spec, ScRect area,
               GError **error)
{
  const ScPalette *palette = &result->palette;
  const ScBuffer *alpha = sc_result_get_alpha (result);
  GBytes *profile = result->document->image->profile;
  g_autoptr (ScImage) whole = sc_export_download_bytes (device, result->scene.indices, error);
  g_autoptr (ScImage) opacities =
      whole != NULL && alpha != NULL ? fetch_alpha (device, alpha, area, error) : NULL;

  if (whole == NULL || (alpha != NULL && opacities == NULL))
    return NULL;

  int count =
      palette->count
      + crop_indices (sc_image_edit_samples (whole), whole->width, area,
                      opacities != NULL ? sc_image_edit_samples (opacities) : NULL, palette->count);
  guint8 entries[SC_MAX_COLORS][4];

  if (count > SC_MAX_COLORS)
    {
      sc_fail (error, _ ("Transparency takes one entry, so the palette can have at most %d colors"),
               SC_MAX_COLORS - 1);
      return NULL;
    }
  for (int i = 0; i < count; i++)
    {
      ScColor color = i < palette->count ? palette->colors[i] : choose_backdrop (profile, spec);

      for (int c = 0; c < 3; c++)
        entries[i][c] = sc_to_byte (color.v[c]);
      entries[i][3] = i < palette->count || spec->opaque ? 255 : 0;
    }

  ScImage *image = sc_image_new (area.width, area.height, SC_SAMPLE_U8, 1, FALSE, NULL);

  image->samples = g_bytes_new_from_bytes (whole->samples, 0, (gsize) area.width * area.height);
  if (must_convert (profile, spec, 3))
    sc_profile_convert_to_srgb (profile, &(ScSampleFormat){ SC_SAMPLE_U8, 3, TRUE }, entries,
                                count);
  else if (profile != NULL)
    image->profile = g_bytes_ref (profile);
  image->palette = g_bytes_new (entries, count * sizeof entries[0]);
  return image;
}

ScImage *
sc_export_fetch_picture (ScDevice *device, const ScResult *result, const ScExportSpec *spec,
                         GError **error)
{
  ScRect area = sc_buffer_bounds (result->scene.picture);

  if (spec->crop && sc_result_get_alpha (result) != NULL
      && !crop (device, sc_result_get_alpha (result), &area, error))
    return NULL;

  ScImage *image = (sc_export_is_indexed (spec) ? fetch_indexed : fetch_direct) (device, result,
                                                                                 spec, area, error);

  if (image == NULL)
    return NULL;
  image->metadata = sc_metadata_for_export (&result->document->image->metadata, area.x, area.y,
                                            spec->keep_location);
  return image;
}
