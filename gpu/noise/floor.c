#include "gpu/noise/floor.h"

#include "gpu/core/portable-math.h"
#include "gpu/noise/quantile.h"

/* Texture shows most in the low frequencies of brightness. */
#define COLOR_SAY 0.1f
#define FIRST_HIGH_BAND 4
#define FEWEST_SQUARES 8
#define ENOUGH_SQUARES 200
#define CALM_SHARE 0.19f
/* From the tenth percentile to the median, among squares that hold only noise. */
#define NOISE_SPREAD 1.5f
#define STIFFNESS 0.1f
/* Texture only adds to the noise, so the curve is held under every measurement. */
#define CEILING_WEIGHT 1.5f
#define FIRST_HIGHLIGHT_KNOT 13
#define VALLEY_DEPTH 2.5f
#define SPREAD_STRICTNESS 24

typedef struct
{
  double level;  /* the logarithm of a variance */
  double weight; /* 0 without a measurement */
} Knot;

float
sc_floor_excess (const ScFloor *floor, const ScSquare *square, int channel, int first_band,
                 int end_band)
{
  float sum = 0, size = 0;

  for (int band = first_band; band < end_band; band++)
    {
      sum += (float) sc_noise_band_size (band) * square->energy[channel][band]
             / floor->spectra[channel][band];
      size += (float) sc_noise_band_size (band);
    }
  return sum / (size * sc_noise_variance_at (floor->curve, square->brightness));
}

/* Brightness takes the geometric mean, which a few edges do not raise, less its known bias. JPEG
 * leaves color in few coefficients, which that mean would miss. */
static float
mean_of_calm (const float *energies, const float *unrest, int count, float share, int channel,
              int coefficients)
{
  float limit = sc_quantile (unrest, count, share);
  double sum = 0, calm = 0;

  for (int i = 0; i < count; i++)
    if (unrest[i] <= limit)
      {
        sum += channel == 0 ? sc_log (energies[i]) : energies[i];
        calm++;
      }
  return (float) (channel == 0 ? exp (sum / calm + 1.0 / coefficients) : sum / calm);
}

void
sc_floor_fit_spectra (ScFloor *floor, const ScSurvey *survey, float share)
{
  int count = survey->count, n_bands = survey->channels * SC_NOISE_BANDS;
  g_autofree float *energies = g_new (float, (gsize) n_bands *count);
  g_autofree float *total = g_new0 (float, count), *others = g_new (float, count);
  float say[3 * SC_NOISE_BANDS];

  for (int i = 0; i < n_bands; i++)
    {
      int c = i / SC_NOISE_BANDS, band = i % SC_NOISE_BANDS;

      say[i] = band == 0 ? 0
                         : (c == 0 ? 1 : COLOR_SAY) * (float) sc_noise_band_size (band)
                               / powf ((float) band, 1.5f) / floor->spectra[c][band];
    }
  for (int square = 0; square < count; square++)
    {
      const ScSquare *one = &survey->squares[square];
      float level = sc_noise_variance_at (floor->curve, one->brightness);

      for (int i = 0; i < n_bands; i++)
        {
          energies[sc_index (square, i, count)] =
              one->energy[i / SC_NOISE_BANDS][i % SC_NOISE_BANDS] / level;
          total[square] += say[i] * energies[sc_index (square, i, count)];
        }
    }
  for (int i = 0; i < n_bands; i++)
    {
      int c = i / SC_NOISE_BANDS, band = i % SC_NOISE_BANDS;
      const float *of_band = &energies[sc_index (0, i, count)];

      if (band == 0)
        continue;
      for (int square = 0; square < count; square++)
        others[square] = total[square] - say[i] * of_band[square];
      floor->spectra[c][band] = mean_of_calm (of_band, others, count, share, c,
                                              survey->blocks * sc_noise_band_size (band));
    }
}

/* Color has less texture than brightness, so it is the better witness where it has as much noise.
 */
static float
witnessed_excess (const ScFloor *floor, const ScSquare *square, int channels)
{
  float fine = sc_floor_excess (floor, square, 0, FIRST_HIGH_BAND, SC_NOISE_BANDS);

  if (channels == 1)
    return fine;

  float color = (sc_floor_excess (floor, square, 1, 1, SC_NOISE_BANDS)
                 + sc_floor_excess (floor, square, 2, 1, SC_NOISE_BANDS))
                / 2;
  float parity = (floor->spectra[1][6] + floor->spectra[2][6]) / (2 * floor->spectra[0][6]);

  return fine * powf (color / fine, 0.9f * MIN (1.5f * parity, 1));
}

/* Noise is the same in all squares of one brightness, so a wide spread counts for little. */
static Knot
measure_knot (const ScFloor *floor, const ScSurvey *survey, int knot)
{
  g_autofree float *excess = g_new (float, survey->count), *unrest = g_new (float, survey->count);
  int count = 0;

  for (int i = 0; i < survey->count; i++)
    if (sc_round (sqrtf (MAX (survey->squares[i].brightness, 0))) == knot)
      {
        excess[count] = witnessed_excess (floor, &survey->squares[i], survey->channels);
        unrest[count++] = sc_floor_excess (floor, &survey->squares[i], 0, 1, FIRST_HIGH_BAND);
      }
  if (count < FEWEST_SQUARES)
    return (Knot){ 0 };

  float spread = sc_quantile (excess, count, 0.5f) / sc_quantile (excess, count, 0.1f);
  float calm = mean_of_calm (excess, unrest, count, CALM_SHARE, 0, G_MAXINT);

  return (Knot){ logf (floor->curve[knot] * calm),
                 MIN (count, ENOUGH_SQUARES) / 100.0
                         * pow (MIN (NOISE_SPREAD / spread, 1), SPREAD_STRICTNESS)
                     + 1e-9 };
}

/* The least squares of the distances to the knots and of the steps between them. */
static void
smooth (const Knot knots[SC_NOISE_KNOTS], double levels[SC_NOISE_KNOTS])
{
  double carried[SC_NOISE_KNOTS];

  for (int i = 0; i < SC_NOISE_KNOTS; i++)
    {
      double pivot = knots[i].weight + (i + 1 < SC_NOISE_KNOTS ? STIFFNESS : 0)
                     + (i > 0 ? STIFFNESS * (1 - carried[i - 1]) : 0);

      carried[i] = STIFFNESS / pivot;
      levels[i] =
          (knots[i].weight * knots[i].level + (i > 0 ? STIFFNESS * levels[i - 1] : 0)) / pivot;
    }
  for (int i = SC_NOISE_KNOTS - 2; i >= 0; i--)
    levels[i] += carried[i] * levels[i + 1];
}

/* Noise rises out of the shadows and may fall in the highlights, but has no valley between. Where
 * the curve has one, its sides are texture. */
static double
find_ceiling (const double levels[SC_NOISE_KNOTS])
{
  double ceiling = INFINITY;

  for (int valley = 1; valley < FIRST_HIGHLIGHT_KNOT; valley++)
    {
      double sides[2] = { -INFINITY, -INFINITY },
             rim = levels[valley] + log ((double) VALLEY_DEPTH);

      for (int i = 0; i < SC_NOISE_KNOTS; i++)
        sides[i > valley] = fmax (sides[i > valley], levels[i]);
      if (fmin (sides[0], sides[1]) > rim)
        ceiling = fmin (ceiling, rim);
    }
  return ceiling;
}

void
sc_floor_fit_curve (ScFloor *floor, const ScSurvey *survey, int *first_knot, int *last_knot)
{
  Knot measured[SC_NOISE_KNOTS], held[SC_NOISE_KNOTS];
  double levels[SC_NOISE_KNOTS];
  int first = SC_NOISE_KNOTS, last = -1;

  for (int i = 0; i < SC_NOISE_KNOTS; i++)
    {
      held[i] = measured[i] = measure_knot (floor, survey, i);
      first = measured[i].weight > 0 ? MIN (first, i) : first;
      last = measured[i].weight > 0 ? i : last;
    }
  if (last < 0)
    return;

  for (int round = 0; round < 3; round++)
    {
      smooth (held, levels);
      for (int i = 0; i < SC_NOISE_KNOTS; i++)
        if (measured[i].weight > 0 && levels[i] > measured[i].level + 0.01f)
          held[i].weight = measured[i].weight + CEILING_WEIGHT;
    }
  for (int i = 0; i < SC_NOISE_KNOTS; i++)
    floor->curve[i] = (float) exp (fmin (levels[i], find_ceiling (levels)));
  *first_knot = first;
  *last_knot = last;
}
