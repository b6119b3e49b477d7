#include "gpu/pixels/pixels.h"

gsize
sc_sample_size (ScSampleType type)
{
  return type == SC_SAMPLE_U8 ? 1 : type == SC_SAMPLE_U16 ? 2 : 4;
}

gsize
sc_sample_format_pixel_size (const ScSampleFormat *format)
{
  return sc_sample_size (format->type) * (format->colors + format->has_alpha);
}

static ScElement
sample_element (ScSampleType type)
{
  return type == SC_SAMPLE_U8    ? SC_ELEMENT (uint8_t)
         : type == SC_SAMPLE_U16 ? SC_ELEMENT (uint16_t)
                                 : SC_ELEMENT (float);
}

ScBuffer *
sc_planes_new (ScDevice *device, int width, int height, int channels)
{
  return sc_buffer_new (device, width, height, channels, SC_ELEMENT (float));
}

ScPlanes
sc_planes_of (const ScBuffer *buffer)
{
  ScPlanes planes = { .channels = buffer->channels };

  g_warn_if_fail (sc_buffer_holds (buffer, SC_ELEMENT (float)));

  for (int c = 0; c < 3 && buffer->data != NULL; c++)
    planes.plane[c] = (float *) buffer->data
                      + (gsize) buffer->width * buffer->height * MIN (c, buffer->channels - 1);
  return planes;
}

ScBuffer *
sc_planes_pick (const ScBuffer *planes, int channel)
{
  ScBuffer *lone = sc_planes_new (planes->device, planes->width, planes->height, 1);

  sc_device_copy (lone->device, lone->data, sc_planes_of (planes).plane[channel], lone->size);
  return lone;
}

ScBuffer *
sc_planes_join (ScBuffer *const *lone, int count)
{
  ScBuffer *planes = sc_planes_new (lone[0]->device, lone[0]->width, lone[0]->height, count);

  for (int c = 0; c < count; c++)
    sc_device_copy (planes->device, sc_planes_of (planes).plane[c], lone[c]->data, lone[c]->size);
  return planes;
}

ScBuffer *
sc_pixels_unpack (ScDevice *device, int width, int height, const ScSampleFormat *format,
                  const void *samples, ScBuffer **alpha)
{
  g_autoptr (ScBuffer) uploaded =
      sc_device_is_cpu (device)
          ? NULL
          : sc_buffer_new_from_host (device, width, height, format->colors + format->has_alpha,
                                     sample_element (format->type), samples);
  ScBuffer *planes = sc_planes_new (device, width, height, format->colors);

  *alpha = format->has_alpha ? sc_planes_new (device, width, height, 1) : NULL;
  device->backend->pixels->unpack (
      device, &(ScUnpackJob){ .width = width,
                              .height = height,
                              .format = *format,
                              .samples = uploaded != NULL ? uploaded->data : samples,
                              .to = sc_planes_of (planes),
                              .alpha = sc_buffer_data (*alpha) });
  return planes;
}

ScBuffer *
sc_pixels_pack (ScDevice *device, ScPicture picture, const ScBuffer *alpha, ScRect area,
                ScColor backdrop, const ScSampleFormat *format)
{
  ScBuffer *samples =
      sc_buffer_new (device, area.width, area.height, format->colors + format->has_alpha,
                     sample_element (format->type));
  ScPackJob job = {
    .width = area.width,
    .height = area.height,
    .left = area.x,
    .top = area.y,
    .from_width = sc_picture_pixels (picture)->width,
    .from = sc_planes_of (picture.colors),
    .indices = sc_buffer_data (picture.indices),
    .alpha = sc_buffer_data (alpha),
    .backdrop = backdrop,
    .format = *format,
    .samples = samples->data,
  };

  device->backend->pixels->pack (device, &job);
  return samples;
}

ScBuffer *
sc_pixels_shrink (const ScBuffer *planes, ScRect area, int width, int height)
{
  ScDevice *device = planes->device;
  ScBuffer *small = sc_planes_new (device, width, height, planes->channels);

  for (int c = 0; c < planes->channels; c++)
    {
      ScShrinkJob job = { width,
                          height,
                          area,
                          planes->width,
                          sc_planes_of (planes).plane[c],
                          sc_planes_of (small).plane[c] };
      device->backend->pixels->shrink (device, &job);
    }
  return small;
}

ScBuffer *
sc_pixels_coverage (ScDevice *device, const ScBuffer *mask, const ScBuffer *matte,
                    const ScBuffer *alpha)
{
  ScBuffer *coverage = sc_planes_new (device, mask->width, mask->height, 1);
  ScCoverageJob job = {
    mask->width,   mask->height, mask->data, sc_buffer_data (matte), sc_buffer_data (alpha),
    coverage->data
  };

  device->backend->pixels->coverage (device, &job);
  return coverage;
}

/* Push-pull: visible colours are averaged up a pyramid, and handed back down to hidden pixels. */
ScBuffer *
sc_pixels_fill_hidden (const ScBuffer *planes, ScBuffer *alpha)
{
  ScDevice *device = planes->device;
  g_autoptr (GPtrArray) levels = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_buffer_unref);
  g_autoptr (GArray) jobs = g_array_new (FALSE, FALSE, sizeof (ScFillJob));
  ScBuffer *filled = sc_buffer_duplicate (planes), *fine = filled, *weight = alpha;

  while (fine->width > 1 || fine->height > 1)
    {
      int width = sc_div_up (fine->width, 2), height = sc_div_up (fine->height, 2);
      ScBuffer *coarse = sc_planes_new (device, width, height, planes->channels);
      ScBuffer *coarse_weight = sc_planes_new (device, width, height, 1);
      ScFillJob job = { width,
                        height,
                        fine->width,
                        fine->height,
                        sc_planes_of (fine),
                        sc_planes_of (coarse),
                        weight->data,
                        coarse_weight->data };

      device->backend->pixels->gather_visible (device, &job);
      g_array_prepend_val (jobs, job);
      g_ptr_array_add (levels, fine = coarse);
      g_ptr_array_add (levels, weight = coarse_weight);
    }
  for (guint i = 0; i < jobs->len; i++)
    {
      ScFillJob *job = &g_array_index (jobs, ScFillJob, i);
      job->width = job->fine_width;
      job->height = job->fine_height;
      device->backend->pixels->spread_visible (device, job);
    }
  return filled;
}

int
sc_color_to_rgb (ScColor color)
{
  return sc_to_byte (color.v[0]) << 16 | sc_to_byte (color.v[1]) << 8 | sc_to_byte (color.v[2]);
}

ScColor
sc_color_from_rgb (int rgb)
{
  return (ScColor){ { (float) (rgb >> 16 & 255), (float) (rgb >> 8 & 255), (float) (rgb & 255) } };
}
