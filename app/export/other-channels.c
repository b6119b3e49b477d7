#include "app/export/other-channels.h"

#include "app/chain/pipeline.h"
#include "app/formats/image/channel-view.h"
#include "app/formats/image/stretch.h"
#include "gpu/pixels/pixels-math.h"

#define SHOWN_CHANNELS 3

/* As if the file had been opened at that channel, which counts from 0. */
static ScImage *
single_out (const ScImage *source, int channel, GError **error)
{
  const ScImage *file = source->channels;
  g_autoptr (ScImage) image = sc_image_new (file->width, file->height, file->format.type,
                                            file->format.colors, file->format.has_alpha, NULL);

  image->samples = g_bytes_ref (file->samples);
  image->metadata.has_no_data = source->metadata.has_no_data;
  image->metadata.no_data = source->metadata.no_data;
  if (!sc_image_show_channels (image, channel + 1, error))
    return NULL;
  sc_image_fit_range (image);
  return g_steal_pointer (&image);
}

/* Returns the samples without alpha. */
static void *
denoise (ScDevice *device, ScImage *image, const ScParams *params, GError **error)
{
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);
  g_autoptr (ScDocument) document = sc_document_new (image);
  ScSampleFormat format = image->format;

  document->params = *params;
  format.has_alpha = FALSE;

  g_autoptr (ScResult) result = sc_pipeline_run (
      pipeline, document, &(ScTarget){ SC_STAGE_DENOISE, .uncut = TRUE }, NULL, error);
  if (result == NULL)
    return NULL;

  g_autoptr (ScBuffer) packed =
      sc_pixels_pack (device, (ScPicture){ result->scene.denoised }, NULL,
                      sc_buffer_bounds (result->scene.denoised), (ScColor){ 0 }, &format);
  g_autofree void *samples = sc_buffer_download (packed);

  return sc_device_finish (device, error) ? g_steal_pointer (&samples) : NULL;
}

static void
put_channel (ScImage *file, int channel, const ScImage *single, const void *denoised,
             gboolean keeps_strays)
{
  const ScSampleFormat *format = &single->format;
  void *samples = sc_image_edit_samples (file);

  for (ptrdiff_t pixel = 0; pixel < sc_index (0, file->height, file->width); pixel++)
    {
      ptrdiff_t at = pixel * (file->format.colors + file->format.has_alpha) + channel;
      float own = sc_load_sample (samples, format->type, at);

      if (!sc_metadata_is_no_data (&single->metadata, own)
          && !(keeps_strays && (own < format->black || own > format->white)))
        sc_store_sample (
            samples, format->type, at,
            sc_metadata_avoid_no_data (&single->metadata, format->type,
                                       sc_load_sample (denoised, format->type, pixel)));
    }
}

ScImage *
sc_export_denoise_other_channels (ScDevice *device, const ScResult *result, GError **error)
{
  const ScImage *source = result->document->image;
  const ScParams *params = &result->document->params;
  ScImage *file = source->channels;

  if (!sc_params_stage_is_on (&result->params, SC_STAGE_DENOISE) || source->channel != 0
      || file->format.colors <= SHOWN_CHANNELS)
    return sc_image_ref (file);

  g_autoptr (ScImage) copy = sc_image_allocate (file->width, file->height, file->format.type,
                                                file->format.colors, file->format.has_alpha, error);
  if (copy == NULL)
    return NULL;

  memcpy (sc_image_edit_samples (copy), g_bytes_get_data (file->samples, NULL),
          g_bytes_get_size (file->samples));
  for (int channel = SHOWN_CHANNELS; channel < file->format.colors; channel++)
    {
      g_autoptr (ScImage) single = single_out (source, channel, error);
      g_autofree void *denoised = single != NULL ? denoise (device, single, params, error) : NULL;

      if (denoised == NULL)
        return NULL;
      put_channel (copy, channel, single, denoised, !sc_params_remove_hot_pixels (params));
    }
  return g_steal_pointer (&copy);
}
