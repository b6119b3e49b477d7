/* Estimates an image's noise. */
#pragma once

#include "gpu/noise/profile.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

/* What an image's noise is like. Levels are standard deviations in one channel. */
typedef struct
{
  float sigma;      /* of white noise that would need as much smoothing */
  float fine_sigma; /* measured at the finest scale */
  float coarseness; /* 0 for white noise, and towards 1 for a camera's */
  ScNoiseProfile profile;
} ScNoise;

/* In both, `alpha` may be NULL. The first leaves out the profile, which takes longer. */
ScNoise sc_noise_estimate (const ScBuffer *image, const ScBuffer *alpha);
ScNoiseProfile sc_noise_measure_profile (const ScBuffer *image, const ScBuffer *alpha);

gboolean sc_noise_equal (const ScNoise *one, const ScNoise *other);

G_END_DECLS
