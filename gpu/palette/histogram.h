/* Exact counts of visible pixels, by colour or by palette index. */
#pragma once

#include "gpu/pixels/pixels-math.h"

G_BEGIN_DECLS

#define SC_MAX_HISTOGRAM_BINS 64 /* a side */

typedef struct
{
  int count; /* of pixels */
  ScPlanes image;
  const uint8_t *indices; /* if set, these are counted instead of colours */
  const float *alpha;     /* may be NULL */
  int bins[3];
  uint32_t *counts; /* zeroed */
} ScHistogramJob;

struct ScHistogramOps
{
  void (*count) (ScDevice *device, const ScHistogramJob *job);
};

extern const ScHistogramOps sc_histogram_ops_cpu;
extern const ScHistogramOps sc_histogram_ops_cuda;

/* Both fill `counts` on the host. Fully transparent pixels do not count; `alpha` may be NULL.
 * Colours have red slowest, and a channel with one bin is ignored. */
void sc_histogram_of_colors (ScDevice *device, const ScBuffer *image, const ScBuffer *alpha,
                             const int bins[3], uint32_t *counts);
void sc_histogram_of_indices (ScDevice *device, const ScBuffer *indices, const ScBuffer *alpha,
                              uint32_t counts[256]);

SC_INLINE int
sc_histogram_size (const ScHistogramJob *job)
{
  return job->bins[0] * job->bins[1] * job->bins[2];
}

SC_INLINE int
sc_color_histogram_bin (const ScHistogramJob *job, int pixel)
{
  int bin = 0;

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    bin = bin * job->bins[c]
          + (int) (sc_clampf (job->image.plane[c][pixel], 0.0f, 255.0f) * (float) job->bins[c]
                   * (1.0f / 256.0f));
  return bin;
}

G_END_DECLS
