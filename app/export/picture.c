#include "app/export/picture.h"

#include "app/export/channels.h"
#include "app/export/download.h"
#include "app/export/hidden.h"
#include "app/export/indexed.h"
#include "app/export/other-channels.h"
#include "app/formats/image/profile.h"
#include "app/formats/metadata/carry.h"

/* Converts where that is asked for, or where the file could not carry the profile. */
static gboolean
must_convert (GBytes *profile, const ScExportSpec *spec, int colors)
{
  return profile != NULL
         && (spec->srgb || spec->format == SC_FORMAT_GIF || !sc_profile_suits (profile, colors));
}

/* The source's depth where the file format has it, and its range as far as that depth allows. */
static ScSampleFormat
choose_samples (ScSampleFormat source, const ScLayout *layout, ScFormat name)
{
  const ScFormatSpec *file = sc_format_spec (name);
  const float *color = layout->color.v;
  gboolean transparent = layout->alpha != NULL,
           keeps_alpha = transparent && file->has_alpha && !layout->is_on_color,
           needs_color = name == SC_FORMAT_WEBP || name == SC_FORMAT_AVIF
                         || (transparent && (color[0] != color[1] || color[1] != color[2]));
  ScSampleFormat format =
      sc_sample_format (MIN (source.type, file->deepest),
                        needs_color ? 3 : layout->picture.colors->channels, keeps_alpha);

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
pack (ScDevice *device, const ScImage *source, const ScLayout *layout, const ScSampleFormat *format,
      GError **error)
{
  return sc_export_download (device, layout->picture, layout->alpha, layout->area,
                             sc_profile_adopt_color (source->profile, layout->color), format,
                             error);
}

/* Each pixel is one of the source's, so what the working picture lacks can be put back. */
static ScImage *
fetch_crop (ScDevice *device, const ScResult *result, const ScExportSpec *spec,
            const ScLayout *layout, GError **error)
{
  const ScScene *scene = &result->scene;
  const ScImage *source = result->document->image;
  ScRect area = layout->area;
  ScSampleFormat format = choose_samples (source->format, layout, spec->format);
  gboolean converts = must_convert (source->profile, spec, format.colors),
           is_alike = format.type == source->format.type && format.colors == source->format.colors,
           may_stray = is_alike && scene->indices == NULL && sc_image_may_have_strays (source)
                       && !sc_params_remove_hot_pixels (&result->params);
  g_autoptr (ScImage) opacities = NULL;
  g_autoptr (ScImage) channels = NULL;
  g_autoptr (ScImage) packed = NULL;

  if (layout->alpha != NULL && (may_stray || source->channels != NULL)
      && (opacities = sc_export_download_alpha (device, layout->alpha, area, error)) == NULL)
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
  if (layout->picture.colors == scene->source && !origin.is_cut && !converts && is_alike
      && sc_rect_equal (area, sc_buffer_bounds (scene->source))
      && format.has_alpha == source->format.has_alpha)
    {
      packed = sc_image_new (area.width, area.height, format.type, format.colors, format.has_alpha,
                             NULL);
      packed->samples = g_bytes_ref (source->samples);
    }
  else if ((packed = pack (device, source, layout, &format, error)) == NULL)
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

static ScImage *
fetch_composed (ScDevice *device, const ScResult *result, const ScExportSpec *spec,
                const ScLayout *layout, GError **error)
{
  const ScImage *source = result->document->image;
  ScSampleFormat format = choose_samples (source->format, layout, spec->format);
  g_autoptr (ScImage) image = pack (device, source, layout, &format, error);

  if (image == NULL || (format.has_alpha && !sc_image_replace_hidden (image, error)))
    return NULL;
  if (must_convert (source->profile, spec, format.colors))
    sc_profile_convert_to_srgb (source->profile, &format, sc_image_edit_samples (image),
                                (gsize) image->width * image->height);
  else if (source->profile != NULL)
    image->profile = g_bytes_ref (source->profile);
  return g_steal_pointer (&image);
}

static ScImage *
fetch_indexed (ScDevice *device, const ScResult *result, const ScExportSpec *spec,
               const ScLayout *layout, GError **error)
{
  GBytes *profile = result->document->image->profile;
  ScImage *image = sc_export_fetch_indexed (device, result, layout, error);

  if (image != NULL && must_convert (profile, spec, 3))
    {
      gsize size = 0;
      void *entries = g_bytes_unref_to_data (image->palette, &size);

      sc_profile_convert_to_srgb (profile, &(ScSampleFormat){ SC_SAMPLE_U8, 3, TRUE }, entries,
                                  size / 4);
      image->palette = g_bytes_new_take (entries, size);
    }
  else if (image != NULL && profile != NULL)
    image->profile = g_bytes_ref (profile);
  return image;
}

static ScMetadata
carry_metadata (const ScDocument *document, const ScLayout *layout, gboolean keep_location)
{
  ScMetadata metadata = sc_metadata_for_export (&document->image->metadata, layout->area.x,
                                                layout->area.y, keep_location);
  ScBox view = sc_framing_get_view (&layout->framing);

  sc_scale_write (&document->scale, &metadata);
  if (layout->composed.colors != NULL)
    {
      sc_metadata_rescale (&metadata, view.x, view.y, view.width / layout->area.width,
                           view.height / layout->area.height);
      /* Those pixels are transparent here. */
      metadata.has_no_data = FALSE;
    }
  return metadata;
}

ScImage *
sc_export_fetch_picture (ScDevice *device, const ScResult *result, const ScExportSpec *spec,
                         GError **error)
{
  g_auto (ScLayout) layout = { 0 };

  if (!sc_layout_init (&layout, device, result, error))
    return NULL;

  ScImage *image =
      (sc_export_is_indexed (spec)      ? fetch_indexed
       : layout.composed.colors != NULL ? fetch_composed
                                        : fetch_crop) (device, result, spec, &layout, error);

  if (image != NULL)
    image->metadata = carry_metadata (result->document, &layout, spec->keep_location);
  return image;
}
