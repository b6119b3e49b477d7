/* The sliders of gpu/bm3d. Each changes what the noise is taken to be. */
#include "config.h"

#include "gpu/bm3d/bm3d.h"

#include <glib/gi18n-lib.h>

#include "gpu/denoise/method.h"

/* Detail Smoothing grows in over the bands up to this one. */
#define DETAIL_BAND 4

enum
{
  STRENGTH,
  CHROMA,
  DETAIL,
  SIGMA,
};

static double
factor_of (const double *value, int scale, int channel, int band)
{
  if (channel > 0)
    return value[CHROMA];
  return scale > 0 ? 1 : pow (value[DETAIL], (double) MIN (band, DETAIL_BAND) / DETAIL_BAND);
}

/* Sigma also sets the correction for clipping, which more strength must not overdo. */
static ScNoiseProfile
assume_noise (const double *value, const ScNoiseProfile *measured)
{
  ScNoiseProfile noise = *measured;

  sc_noise_profile_set_sigma (&noise, (float) (value[SIGMA] * MIN (value[STRENGTH], 1)));
  for (int scale = 0; scale < SC_NOISE_SCALES; scale++)
    for (int c = 0; c < 3; c++)
      for (int band = 0; band < SC_NOISE_BANDS; band++)
        noise.spectrum[scale][c][band] *=
            (float) pow (MAX (value[STRENGTH], 1) * factor_of (value, scale, c, band), 2);
  return noise;
}

static int
step (ScDenoiseRun *run, int steps G_GNUC_UNUSED, const ScWatch *watch)
{
  ScNoiseProfile noise = assume_noise (run->value, &run->noise->profile);

  if (noise.sigma == 0)
    return 1;
  if (run->cache == NULL)
    run->cache = sc_bm3d_new (run->input);

  ScBuffer *result = sc_bm3d_run (run->cache, &noise, watch);

  if (result != NULL)
    sc_buffer_take (&run->current, result);
  return result != NULL;
}

static double
choose (int param, const double *value G_GNUC_UNUSED, const ScNoise *noise)
{
  return param == SIGMA ? noise->profile.sigma : 1;
}

static void
halve (double *value, ScNoise *noise)
{
  value[DETAIL] = 1;
  sc_noise_profile_set_sigma (&noise->profile, (float) value[SIGMA]);
  sc_noise_profile_halve (&noise->profile);
}

const ScDenoiseSpec sc_bm3d_spec = {
  .name = "bm3d",
  .label = N_ ("BM3D (Best)"),
  .params = {
    [STRENGTH] = { "strength", N_ ("Strength"), N_ ("How much is smoothed; 1 suits the measured noise"),
                   .max = 10, .slider_min = 0.25, .slider_max = 4 },
    [CHROMA] = { "chroma", N_ ("Color Noise"), N_ ("How much more color is smoothed than brightness"),
                 .max = 10, .slider_min = 0.25, .slider_max = 4 },
    [DETAIL] = { "detail-smoothing", N_ ("Detail Smoothing"),
                 N_ ("How much the finest detail is smoothed; less keeps texture and grain"),
                 .max = 10, .slider_min = 0.25, .slider_max = 4 },
    [SIGMA] = { SC_SIGMA_PARAM, .advanced = TRUE },
  },
  .choose = choose,
  .halve = halve,
  .needs_profile = TRUE,
  .step = step,
  .free_cache = (GDestroyNotify) sc_bm3d_free,
};
