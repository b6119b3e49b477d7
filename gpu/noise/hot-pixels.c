#include "gpu/noise/hot-pixels.h"

#include "gpu/noise/noise-ops.h"

ScBuffer *
sc_hot_pixels_remove (const ScBuffer *planes)
{
  ScBuffer *mended = sc_buffer_new_like (planes);

  for (int c = 0; c < planes->channels; c++)
    planes->device->backend->noise->hot_pixels (
        planes->device,
        &(ScHotPixelsJob){ planes->width, planes->height, sc_planes_of (planes).plane[c],
                           sc_planes_of (mended).plane[c] });
  return mended;
}
