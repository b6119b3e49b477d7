/* The floor of a survey holds the noise, and whatever texture even the calmest squares have. This
 * decides how much of it to believe. docs/methods.md gives the reasons. */
#include "gpu/noise/clipping.h"
#include "gpu/noise/floor.h"
#include "gpu/noise/noise.h"
#include "gpu/noise/quantile.h"

#define LAST_BAND (SC_NOISE_BANDS - 1)
#define FLAT_ENERGY (3 * SC_SURVEY_FLOOR)
#define CALM_SHARE 0.15f
#define REDUCED_CALM_SHARE 0.1f
#define CLIPPED_SHARE 0.02f
/* From the third percentile to the 25th: of plain noise, and of what a camera leaves of it. */
#define PLAIN_SPREAD 1.4f
#define CAMERA_SPREAD 2.5f
/* By how much texture raises even the calm squares' low frequencies. */
#define TEXTURE_MARGIN 1.1f
/* A photo's own grain lies under this deviation in the middle frequencies. */
#define WHITE_GRAIN 7.0f
#define COARSE_GRAIN 4.5f
/* From the high frequencies to the low, in noise that has been demosaiced and compressed. */
#define COARSE_RISE 10
/* A camera smooths calm areas most, so elsewhere its noise has this many times their deviation. */
#define BRIGHTNESS_BOOST 1.42f
#define COLOR_BOOST 3.1f
/* The eye minds color noise more than lost color detail. */
#define WHITE_COLOR_BOOST 1.15f

static int
keep_squares (ScSurvey *survey, gboolean (*keeps) (const ScSquare *square, float limit),
              float limit)
{
  int count = 0;

  for (int i = 0; i < survey->count; i++)
    if (keeps (&survey->squares[i], limit))
      survey->squares[count++] = survey->squares[i];
  return survey->count = count;
}

static gboolean
varies (const ScSquare *square, float limit)
{
  return square->energy[0][2] + square->energy[0][LAST_BAND] > limit;
}

static gboolean
is_within_range (const ScSquare *square, float limit)
{
  return square->clipped <= limit;
}

/* Clipping hides noise and changes its spectrum. */
static ScSurvey
least_clipped (const ScSurvey *survey)
{
  ScSurvey kept = *survey;
  g_autofree float *clipped = g_new (float, survey->count);

  kept.squares = g_memdup2 (survey->squares, survey->count * sizeof (ScSquare));
  for (int i = 0; i < survey->count; i++)
    clipped[i] = survey->squares[i].clipped;
  keep_squares (&kept, is_within_range,
                fmaxf (CLIPPED_SHARE, sc_quantile (clipped, survey->count, 0.2f)));
  return kept;
}

static ScFloor
find_floor (const ScSurvey *all, const ScSurvey *unclipped, ScNoiseProfile *profile)
{
  ScFloor floor;

  memcpy (floor.curve, profile->curve, sizeof floor.curve);
  memcpy (floor.spectra, profile->spectrum[0], sizeof floor.spectra);
  sc_floor_fit_spectra (&floor, unclipped, 0.5f);
  for (int round = 0; round < 2; round++)
    {
      sc_floor_fit_curve (&floor, all, &profile->first_knot, &profile->last_knot);
      sc_floor_fit_spectra (&floor, unclipped, CALM_SHARE);
    }
  return floor;
}

/* From 0 to 1. A sensor's noise is in its colors too, where most texture is not. */
static float
find_color_evidence (const ScFloor *floor, int channels)
{
  float color = (floor->spectra[1][1] + floor->spectra[2][1]) / 2;

  /* A grey image has none to give, however it is stored. */
  if (channels == 1 || color * floor->curve[SC_NOISE_KNOTS / 2] < 1e-3f)
    return 1;
  return MIN (color / floor->spectra[0][5], 1);
}

/* From 0 to 1. Noise gives many squares one energy, and texture has no such plateau. */
static float
find_trust (const ScFloor *floor, const ScSurvey *survey, float evidence)
{
  g_autofree float *excess = g_new (float, survey->count);

  for (int i = 0; i < survey->count; i++)
    excess[i] = sc_floor_excess (floor, &survey->squares[i], 0, 2, 5);

  float spread =
      sc_quantile (excess, survey->count, 0.25f) / sc_quantile (excess, survey->count, 0.03f);

  return powf (MIN (sc_mix (PLAIN_SPREAD, CAMERA_SPREAD, evidence) / spread, 1), 2);
}

/* What is not trusted falls back to white noise. */
static void
discount_texture (float bands[SC_NOISE_BANDS], float trust, float evidence)
{
  bands[LAST_BAND] *= MAX (trust, evidence);
  for (int band = LAST_BAND - 1; band > 0; band--)
    bands[band] = MIN (bands[band], MAX (bands[band + 1], bands[band] * trust / TEXTURE_MARGIN));
  bands[2] = MIN (bands[2], 1.05f * bands[3] * MAX (powf (bands[3] / bands[5], 0.4f), 1));
}

/* Towards low frequencies noise levels off, that of color later, while texture goes on rising. */
static void
level_off (float bands[SC_NOISE_BANDS], int channel)
{
  float rise = powf (MAX (bands[2] / bands[4], 1), channel == 0 ? 0.33f : 0.7f);

  bands[0] = bands[1] = MIN (bands[1], 1.05f * bands[2] * MIN (rise, 4));
}

/* The frequencies that two scales share can only come out lower than the finer one had them. */
static void
reduce_floor (ScFloor *floor, const ScSurvey *reduced)
{
  ScFloor expected = *floor;

  for (int c = 0; c < reduced->channels; c++)
    for (int band = 1; band < SC_NOISE_BANDS; band++)
      expected.spectra[c][band] =
          sqrtf (floor->spectra[c][band / 2] * floor->spectra[c][(band + 1) / 2]) / 4;
  *floor = expected;
  if (reduced->count > 0)
    {
      g_auto (ScSurvey) unclipped = least_clipped (reduced);

      sc_floor_fit_spectra (floor, &unclipped, REDUCED_CALM_SHARE);
    }
  for (int c = 0; c < reduced->channels; c++)
    {
      for (int band = 2; band < SC_NOISE_BANDS; band++)
        floor->spectra[c][band] = MIN (floor->spectra[c][band], expected.spectra[c][band]);
      level_off (floor->spectra[c], c);
    }
}

static float
mean_level (const ScFloor *floor, const ScSurvey *survey)
{
  double sum = 0;

  for (int i = 0; i < survey->count; i++)
    sum += sqrtf (sc_noise_variance_at (floor->curve, survey->squares[i].brightness));
  return (float) pow (sum / survey->count, 2);
}

/* From 0 for white noise to 1. */
static float
find_coarseness (const float bands[SC_NOISE_BANDS])
{
  float share = sc_clampf (logf (bands[2] / bands[LAST_BAND - 1]) / logf (COARSE_RISE), 0, 1);

  return share * share * (3 - 2 * share);
}

/* Fills in the curve. Faint noise in a color photo is mostly its grain, which is spared. */
static void
set_level (ScNoiseProfile *profile, const ScFloor *floor, const ScSurvey *survey, float coarseness)
{
  float level = mean_level (floor, survey);
  float share =
      sqrtf (level * floor->spectra[0][3]) / sc_mix (WHITE_GRAIN, COARSE_GRAIN, coarseness);
  float factor = sc_noise_pixel_variance (floor->spectra, survey->channels)
                 * (survey->channels == 1 ? 1 : MIN (share, 1));

  profile->sigma = sqrtf (level * factor);
  for (int knot = 0; knot < SC_NOISE_KNOTS; knot++)
    profile->curve[knot] = floor->curve[knot] * factor;
}

static void
set_spectra (ScNoiseProfile *profile, const ScBuffer *image, const ScBuffer *alpha, ScFloor floor,
             float likeness_to_camera)
{
  float pixel = sc_noise_pixel_variance (floor.spectra, image->channels);

  for (int scale = 0; scale < SC_NOISE_SCALES; scale++)
    {
      if (scale > 0)
        {
          g_auto (ScSurvey) reduced = sc_survey_take (image, alpha, scale);

          keep_squares (&reduced, varies, FLAT_ENERGY);
          reduce_floor (&floor, &reduced);
        }
      for (int c = 0; c < image->channels; c++)
        {
          float boost = c == 0 ? sc_mix (1, BRIGHTNESS_BOOST, likeness_to_camera)
                               : sc_mix (WHITE_COLOR_BOOST, COLOR_BOOST, likeness_to_camera);

          for (int band = 0; band < SC_NOISE_BANDS; band++)
            profile->spectrum[scale][c][band] = floor.spectra[c][band] / pixel * boost * boost;
        }
    }
}

/* From the knot that is nearest to `end`. Photon counts only look clipped: their variance goes on
 * growing further in. */
static float
find_clipped_sigma (const ScNoiseProfile *profile, float end, int knot)
{
  float room = fmaxf (fabsf (fminf ((float) (knot * knot), 240) - end), 1);
  float sigma = sc_sigma_before_clipping (
      room, sqrtf (sc_noise_variance_at (profile->curve, fabsf (end - room))));
  float further_in = sc_noise_variance_at (profile->curve, fabsf (end - fminf (4 * room, 128)));

  return sigma * sc_clampf (3 - 1.3f * further_in / (sigma * sigma), 0, 1);
}

ScNoiseProfile
sc_noise_measure_profile (const ScBuffer *image, const ScBuffer *alpha)
{
  int channels = image->channels;
  g_auto (ScSurvey) survey = sc_survey_take (image, alpha, 0);
  int visible = survey.count;

  /* A border that was added later has no noise, but an image that is mostly so is a drawing. */
  if (2 * keep_squares (&survey, varies, FLAT_ENERGY) <= visible)
    return (ScNoiseProfile){ 0 };

  ScNoiseProfile profile = sc_noise_profile_white (1);
  g_auto (ScSurvey) unclipped = least_clipped (&survey);
  ScFloor floor = find_floor (&survey, &unclipped, &profile);
  float evidence = 4 * survey.count < 3 * visible ? 0 : find_color_evidence (&floor, channels);
  float trust = find_trust (&floor, &unclipped, evidence);

  for (int c = 0; c < channels; c++)
    {
      discount_texture (floor.spectra[c], trust, evidence);
      level_off (floor.spectra[c], c);
    }

  float coarseness = find_coarseness (floor.spectra[0]);

  set_level (&profile, &floor, &survey, coarseness);
  set_spectra (&profile, image, alpha, floor, coarseness * trust);
  profile.sigma_at_black = find_clipped_sigma (&profile, 0, profile.first_knot);
  profile.sigma_at_white = find_clipped_sigma (&profile, 255, profile.last_knot);
  return profile;
}
