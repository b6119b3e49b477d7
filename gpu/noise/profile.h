/* An image's noise against brightness and frequency. */
#pragma once

#include "gpu/core/buffer.h"
#include "gpu/core/portable.h"

G_BEGIN_DECLS

/* Knot n is at the brightness n², as shadows are where noise changes fastest. */
#define SC_NOISE_KNOTS 17
/* Rings of an 8×8 block's DCT. The first is its mean. */
#define SC_NOISE_BANDS 9
/* Full size, half and a quarter. */
#define SC_NOISE_SCALES 3

/* All zero stands for no noise. */
typedef struct
{
  float sigma;                          /* of a pixel, over the whole image */
  float curve[SC_NOISE_KNOTS];          /* a pixel's variance */
  int first_knot, last_knot;            /* of those that the image has the brightness for */
  float sigma_at_black, sigma_at_white; /* of the noise that was clipped there */
  /* A coefficient's variance in each opponent channel, as a multiple of the curve. */
  float spectrum[SC_NOISE_SCALES][3][SC_NOISE_BANDS];
} ScNoiseProfile;

ScNoiseProfile sc_noise_profile_white (float sigma);
/* The same kind of noise at another level. */
void sc_noise_profile_set_sigma (ScNoiseProfile *profile, float sigma);
/* What is left in the image at half its size. */
void sc_noise_profile_halve (ScNoiseProfile *profile);
/* The variance that the first `channels` spectra leave in a pixel, as a multiple of the curve. */
float sc_noise_pixel_variance (const float spectra[3][SC_NOISE_BANDS], int channels);

/* The distance from the mean, rounded. */
SC_INLINE int
sc_noise_band (int u, int v)
{
  int squared = u * u + v * v, band = 0;

  SC_UNROLL
  for (int ring = 0; ring < SC_NOISE_BANDS - 1; ring++)
    band += squared > ring * (ring + 1);
  return band;
}

SC_INLINE int
sc_noise_band_size (int band)
{
  const int sizes[SC_NOISE_BANDS] = { 1, 3, 4, 5, 9, 8, 11, 11, 12 };

  return sizes[band];
}

SC_INLINE float
sc_noise_variance_at (const float curve[SC_NOISE_KNOTS], float brightness)
{
  float level = sc_clampf (brightness, 0.0f, 255.0f);
  int knot = (int) sqrtf (level);

  return sc_mix (curve[knot], curve[knot + 1],
                 sc_maxf (level - (float) (knot * knot), 0.0f) / (float) (2 * knot + 1));
}

G_END_DECLS
