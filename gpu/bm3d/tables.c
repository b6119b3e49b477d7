#include "gpu/bm3d/tables.h"

#include "gpu/bm3d/group-math.h"

#define N SC_BLOCK_SIDE
#define WINDOW_FALLOFF 0.7f
/* No block loses more than this many deviations of the strongest noise. */
#define LARGEST_REMOVED_SIGMAS 16
/* Keeps Wiener's gains defined. */
#define LEAST_VARIANCE 1e-8f

typedef float Basis[N][N]; /* by vector, then by sample */

static void
find_basis (Basis basis, gboolean has_pilot)
{
  for (int vector = 0; vector < N; vector++)
    {
      for (int i = 0; i < N; i++)
        basis[vector][i] = (float) (i == vector);
      sc_line_inverse (basis[vector], has_pilot);
    }
}

/* The noise is known by frequency, so each vector takes its frequencies' variances by its share. */
static void
convert_spectrum (float variance[SC_BLOCK_AREA], const float bands[SC_NOISE_BANDS], Basis basis)
{
  Basis spectra;

  memcpy (spectra, basis, sizeof spectra);
  for (int vector = 0; vector < N; vector++)
    sc_dct_forward (spectra[vector]);
  for (int i = 0; i < SC_BLOCK_AREA; i++)
    {
      variance[i] = LEAST_VARIANCE;
      for (int u = 0; u < N; u++)
        for (int v = 0; v < N; v++)
          {
            float share = spectra[i / N][u] * spectra[i % N][v];

            variance[i] += share * share * bands[sc_noise_band (u, v)];
          }
    }
}

static float
largest (const float *values, int count)
{
  float most = 0;

  for (int i = 0; i < count; i++)
    most = MAX (most, values[i]);
  return most;
}

static float
taper (int sample)
{
  float from_middle = (float) (2 * sample - (N - 1)) / (N - 1);

  return sc_exp_minus (WINDOW_FALLOFF * from_middle * from_middle);
}

void
sc_group_tables_init (ScGroupTables *tables, float units[3], const ScNoiseProfile *noise, int scale,
                      gboolean has_pilot)
{
  Basis basis;

  find_basis (basis, has_pilot);
  *tables = (ScGroupTables){ 0 };
  for (int knot = 0; knot < SC_NOISE_KNOTS; knot++)
    tables->curve[knot] = MAX (noise->curve[knot], LEAST_VARIANCE);
  for (int c = 0; c < 3; c++)
    {
      convert_spectrum (tables->variance[c], noise->spectrum[scale][c], basis);
      units[c] = SC_LARGEST_REMOVED / LARGEST_REMOVED_SIGMAS
                 / sqrtf (largest (tables->curve, SC_NOISE_KNOTS)
                          * largest (tables->variance[c], SC_BLOCK_AREA));
    }
  for (int i = 0; i < SC_BLOCK_AREA; i++)
    {
      int shift = i / N, vector = i % N;

      tables->window[i] = taper (i / N) * taper (i % N);
      for (int sample = shift; sample < N; sample++)
        tables->overlap[shift][vector] += basis[vector][sample] * basis[vector][sample - shift];
    }
}
