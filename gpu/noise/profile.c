#include "gpu/noise/profile.h"

/* Under this, a measurement says nothing of the noise's kind. */
#define FAINTEST_SIGMA 0.01f

ScNoiseProfile
sc_noise_profile_white (float sigma)
{
  ScNoiseProfile profile = { sigma, .last_knot = SC_NOISE_KNOTS - 1, sigma, sigma };

  for (int knot = 0; knot < SC_NOISE_KNOTS; knot++)
    profile.curve[knot] = sigma * sigma;
  for (int scale = 0; scale < SC_NOISE_SCALES; scale++)
    for (int c = 0; c < 3; c++)
      for (int band = 0; band < SC_NOISE_BANDS; band++)
        profile.spectrum[scale][c][band] = ldexpf (1, -2 * scale);
  return profile;
}

void
sc_noise_profile_set_sigma (ScNoiseProfile *profile, float sigma)
{
  if (profile->sigma < FAINTEST_SIGMA)
    *profile = sc_noise_profile_white (1);
  for (int knot = 0; knot < SC_NOISE_KNOTS; knot++)
    profile->curve[knot] *= sigma * sigma / (profile->sigma * profile->sigma);
  profile->sigma_at_black *= sigma / profile->sigma;
  profile->sigma_at_white *= sigma / profile->sigma;
  profile->sigma = sigma;
}

/* Beyond the scales that were measured, the noise is taken to be white. */
void
sc_noise_profile_halve (ScNoiseProfile *profile)
{
  int last = SC_NOISE_SCALES - 1;

  memmove (profile->spectrum[0], profile->spectrum[1], last * sizeof profile->spectrum[0]);
  for (int c = 0; c < 3; c++)
    for (int band = 0; band < SC_NOISE_BANDS; band++)
      profile->spectrum[last][c][band] =
          profile->spectrum[last - 1][c][MAX ((band + 1) / 2, 1)] / 4;
}

float
sc_noise_pixel_variance (const float spectra[3][SC_NOISE_BANDS], int channels)
{
  float sum = 0;

  for (int c = 0; c < channels; c++)
    for (int band = 0; band < SC_NOISE_BANDS; band++)
      sum += spectra[c][band] * (float) sc_noise_band_size (band);
  return sum / (float) (64 * channels);
}
