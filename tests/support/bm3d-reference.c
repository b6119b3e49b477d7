#include "tests/support/bm3d-reference.h"

#define N SC_BLOCK_SIDE
#define SAMPLES (SC_GROUP_SIZE * SC_BLOCK_AREA)

double
sc_reference_block_distance (const float *plane, int width, int x, int y, int other_x, int other_y)
{
  double sum = 0;

  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      sum += pow (plane[sc_index (x + column, y + row, width)]
                      - plane[sc_index (other_x + column, other_y + row, width)],
                  2);
  return sum;
}

static double
cosine (int vector, int sample)
{
  return sqrt ((vector == 0 ? 1.0 : 2.0) / N) * cos (G_PI * vector * (2 * sample + 1) / (2 * N));
}

/* From the widest wavelet to the narrowest. */
static double
wavelet (int vector, int sample, int count)
{
  if (vector == 0)
    return 1 / sqrt (count);

  int siblings = 1 << (g_bit_storage (vector) - 1), span = count / siblings;

  return sample / span != vector - siblings ? 0
                                            : (2 * (sample % span) < span ? 1 : -1) / sqrt (span);
}

static void
make_atom (int coefficient, gboolean has_pilot, double atom[SAMPLES])
{
  double across[N], down[N];

  for (int i = 0; i < N; i++)
    {
      across[i] = has_pilot ? cosine (coefficient % N, i) : wavelet (coefficient % N, i, N);
      down[i] = has_pilot ? cosine (coefficient / N % N, i) : wavelet (coefficient / N % N, i, N);
    }
  for (int block = 0; block < SC_GROUP_SIZE; block++)
    {
      double depth = wavelet (coefficient / SC_BLOCK_AREA, block, SC_GROUP_SIZE);

      for (int i = 0; i < SC_BLOCK_AREA; i++)
        atom[block * SC_BLOCK_AREA + i] = depth * down[i / N] * across[i % N];
    }
}

static double
project (const double atom[SAMPLES], const ptrdiff_t pixels[SAMPLES], const float *plane)
{
  double sum = 0;

  for (int i = 0; i < SAMPLES; i++)
    sum += atom[i] * plane[pixels[i]];
  return sum;
}

/* Laid on the image, the atom's overlapping parts add up. `canvas` is zero before and after. */
static double
squared_norm_on_image (const double atom[SAMPLES], const ptrdiff_t pixels[SAMPLES], double *canvas)
{
  double sum = 0;

  for (int i = 0; i < SAMPLES; i++)
    canvas[pixels[i]] += atom[i];
  for (int i = 0; i < SAMPLES; i++)
    {
      sum += canvas[pixels[i]] * canvas[pixels[i]];
      canvas[pixels[i]] = 0;
    }
  return sum;
}

void
sc_reference_filter_group (const float *noisy, const float *pilot, int width,
                           const ptrdiff_t corners[SC_GROUP_SIZE], double sigma, double *removed,
                           double *weights)
{
  ptrdiff_t pixels[SAMPLES], last = 0;
  double atom[SAMPLES], taken[SAMPLES] = { 0 }, kept = 0;

  for (int i = 0; i < SAMPLES; i++)
    {
      pixels[i] = corners[i / SC_BLOCK_AREA] + sc_index (i % N, i / N % N, width);
      last = MAX (last, pixels[i]);
    }

  g_autofree double *canvas = g_new0 (double, last + 1);

  for (int coefficient = 0; coefficient < SAMPLES; coefficient++)
    {
      make_atom (coefficient, pilot != NULL, atom);

      double share = squared_norm_on_image (atom, pixels, canvas),
             value = project (atom, pixels, noisy);
      double energy =
          pow (pilot != NULL ? project (atom, pixels, pilot) : value, 2) / (share * sigma * sigma);
      double gain = pilot != NULL ? energy / (energy + 0.6) : energy > 2.7 * 2.7;

      kept += gain * gain * share;
      for (int i = 0; coefficient > 0 && i < SAMPLES; i++)
        taken[i] += (1 - gain) * value * atom[i];
    }
  for (int i = 0; i < SAMPLES; i++)
    {
      double window = exp (-0.7 * (pow (i % N - 3.5, 2) + pow (i / N % N - 3.5, 2)) / (3.5 * 3.5));
      double weight = 1 + floor (255 * window / sqrt (1 + kept));

      removed[pixels[i]] += weight * taken[i];
      weights[pixels[i]] += weight;
    }
}
