#include "gpu/palette/histogram.h"

static void
count (ScDevice *device, ScHistogramJob *job, uint32_t *counts)
{
  g_autoptr (ScBuffer) buffer =
      sc_buffer_new_zeroed (device, sc_histogram_size (job), 1, 1, SC_ELEMENT (uint32_t));

  job->counts = buffer->data;
  device->backend->histogram->count (device, job);
  sc_device_download (device, counts, buffer->data, buffer->size);
}

void
sc_histogram_of_colors (ScDevice *device, const ScBuffer *image, const ScBuffer *alpha,
                        const int bins[3], uint32_t *counts)
{
  g_return_if_fail (sc_buffer_holds (image, SC_ELEMENT (float)));
  g_return_if_fail (alpha == NULL || sc_buffer_holds (alpha, SC_ELEMENT (float)));

  ScHistogramJob job = {
    .count = image->width * image->height,
    .image = sc_planes_of (image),
    .alpha = sc_buffer_data (alpha),
    .bins = { bins[0], bins[1], bins[2] },
  };

  count (device, &job, counts);
}

void
sc_histogram_of_indices (ScDevice *device, const ScBuffer *indices, const ScBuffer *alpha,
                         uint32_t counts[256])
{
  g_return_if_fail (sc_buffer_holds (indices, SC_ELEMENT (uint8_t)));
  g_return_if_fail (alpha == NULL || sc_buffer_holds (alpha, SC_ELEMENT (float)));

  ScHistogramJob job = {
    .count = indices->width * indices->height,
    .indices = indices->data,
    .alpha = sc_buffer_data (alpha),
    .bins = { 256, 1, 1 },
  };

  count (device, &job, counts);
}
