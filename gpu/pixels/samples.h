/* A file's interleaved samples on the host, with any number of colors. */
#pragma once

#include "gpu/pixels/pixels-math.h"

typedef struct
{
  int width, height;
  ScSampleFormat format;
  const void *data;
  gboolean has_no_data;
  float no_data;
} ScSamples;

/* The channel after the colors is alpha. */
static inline float
sc_samples_at (const ScSamples *samples, ptrdiff_t pixel, int channel)
{
  return sc_load_sample (samples->data, samples->format.type,
                         pixel * (samples->format.colors + samples->format.has_alpha) + channel);
}

static inline gboolean
sc_samples_is_value (const ScSamples *samples, float sample)
{
  return isfinite (sample) && !(samples->has_no_data && sample == samples->no_data);
}

static inline gboolean
sc_samples_is_opaque (const ScSamples *samples, ptrdiff_t pixel)
{
  return !samples->format.has_alpha
         || 2 * sc_samples_at (samples, pixel, samples->format.colors)
                >= sc_sample_full_scale (samples->format.type);
}
