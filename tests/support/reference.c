#include "tests/support/reference.h"

#include "gpu/denoise/flow.h"
#include "gpu/denoise/tv.h"

typedef struct
{
  int width, height, channels, size;
  double v[];
} Grid;

static Grid *
new_grid (const ScBuffer *shape)
{
  int size = shape->width * shape->height * shape->channels;
  Grid *grid = g_malloc0 (sizeof (Grid) + size * sizeof (double));

  *grid = (Grid){ shape->width, shape->height, shape->channels, size };
  return grid;
}

static Grid *
read_grid (const ScBuffer *planes)
{
  g_autofree float *values = sc_buffer_download (planes);
  Grid *grid = new_grid (planes);

  for (int i = 0; i < grid->size; i++)
    grid->v[i] = values[i];
  return grid;
}

static ScBuffer *
write_grid (ScDevice *device, const Grid *grid)
{
  g_autofree float *values = g_new (float, grid->size);

  for (int i = 0; i < grid->size; i++)
    values[i] = (float) grid->v[i];
  return sc_buffer_new_from_host (device, grid->width, grid->height, grid->channels,
                                  SC_ELEMENT (float), values);
}

static int
reflect (int i, int size)
{
  while (size > 1 && (i < 0 || i >= size))
    i = i < 0 ? -i : 2 * (size - 1) - i;
  return size > 1 ? i : 0;
}

/* The sample (dx, dy) from sample i, in the same plane. */
static double
near (const Grid *grid, int i, int dx, int dy)
{
  int x = i % grid->width, y = i / grid->width % grid->height;

  return grid->v[i + reflect (x + dx, grid->width) - x
                 + (reflect (y + dy, grid->height) - y) * grid->width];
}

static double
flow_rate (const Grid *u, const Grid *f, int i, const ScDenoiseSettings *settings)
{
  double ux = (near (u, i, 1, 0) - near (u, i, -1, 0)) / 2,
         uy = (near (u, i, 0, 1) - near (u, i, 0, -1)) / 2;
  double uxx = near (u, i, 1, 0) - 2 * u->v[i] + near (u, i, -1, 0),
         uyy = near (u, i, 0, 1) - 2 * u->v[i] + near (u, i, 0, -1);
  double uxy =
      (near (u, i, 1, 1) - near (u, i, 1, -1) - near (u, i, -1, 1) + near (u, i, -1, -1)) / 4;

  if (settings->method == SC_DENOISE_DIFFUSION)
    return f->v[i] - u->v[i] + settings->value[SC_FLOW_LAMBDA] * (uxx + uyy);
  return (uxx * uy * uy - 2 * ux * uy * uxy + uyy * ux * ux) / pow (ux * ux + uy * uy + 0.01, 1.5)
         - settings->value[SC_FLOW_LAMBDA] * (u->v[i] - f->v[i]);
}

static void
run_flow (const ScBuffer *image, Grid *u, const ScDenoiseSettings *settings)
{
  g_autofree Grid *f = read_grid (image), *rate = new_grid (image);

  for (int step = 0; step < (int) settings->value[SC_FLOW_STEPS]; step++)
    {
      for (int i = 0; i < u->size; i++)
        rate->v[i] = flow_rate (u, f, i, settings);
      for (int i = 0; i < u->size; i++)
        u->v[i] += settings->value[SC_FLOW_TIMESTEP] * rate->v[i];
    }
}

/* To opponent colour with chroma times `weight`, or back. */
static void
change_basis (Grid *grid, double weight, gboolean back)
{
  static const double rows[3][3] = { { 1, 1, 1 }, { 1, 0, -1 }, { 1, -2, 1 } },
                      lengths2[3] = { 3, 2, 6 };
  int plane = grid->width * grid->height;

  for (int i = 0; grid->channels == 3 && i < plane; i++)
    {
      double changed[3] = { 0 };

      for (int row = 0; row < 3; row++)
        for (int c = 0; c < 3; c++)
          {
            double entry = rows[row][c] / sqrt (lengths2[row]), stretch = row > 0 ? weight : 1;

            changed[back ? c : row] += back ? entry / stretch * grid->v[row * plane + i]
                                            : entry * stretch * grid->v[c * plane + i];
          }
      for (int c = 0; c < 3; c++)
        grid->v[c * plane + i] = changed[c];
    }
}

static double
forward (const Grid *u, int i, gboolean down)
{
  gboolean inside = down ? i / u->width % u->height + 1 < u->height : i % u->width + 1 < u->width;

  return inside ? u->v[i + (down ? u->width : 1)] - u->v[i] : 0;
}

static double
fidelity (const Grid *grid, int i, const ScDenoiseSettings *settings)
{
  return i < grid->width * grid->height
             ? settings->value[SC_TV_LAMBDA]
             : settings->value[SC_TV_LAMBDA] / pow (settings->value[SC_TV_CHROMA], 2);
}

static void
run_tv (const ScBuffer *image, Grid *u, const ScDenoiseSettings *settings)
{
  g_autofree Grid *f = read_grid (image), *ahead = new_grid (image), *px = new_grid (image),
                  *py = new_grid (image);
  double tau = settings->value[SC_TV_TIMESTEP],
         convexity = MIN (settings->value[SC_TV_LAMBDA], fidelity (u, u->size - 1, settings));
  int plane = u->width * u->height;

  change_basis (f, settings->value[SC_TV_CHROMA], FALSE);
  change_basis (u, settings->value[SC_TV_CHROMA], FALSE);
  for (int step = 0; step < (int) settings->value[SC_TV_STEPS]; step++)
    {
      double theta = 1 / sqrt (1 + 2 * convexity * tau);

      for (int i = 0; i < u->size; i++)
        {
          double divergence = px->v[i] + py->v[i] - (i % u->width > 0 ? px->v[i - 1] : 0)
                              - (i % plane >= u->width ? py->v[i - u->width] : 0);
          double pull = tau * fidelity (u, i, settings),
                 next = (u->v[i] + tau * divergence + pull * f->v[i]) / (1 + pull);

          ahead->v[i] = next + theta * (next - u->v[i]);
          u->v[i] = next;
        }
      tau *= theta;
      for (int pixel = 0; pixel < plane; pixel++)
        {
          double length2 = 0;

          for (int i = pixel; i < u->size; i += plane)
            {
              px->v[i] += forward (ahead, i, FALSE) / (8 * tau);
              py->v[i] += forward (ahead, i, TRUE) / (8 * tau);
              length2 += px->v[i] * px->v[i] + py->v[i] * py->v[i];
            }
          for (int i = pixel; i < u->size; i += plane)
            {
              px->v[i] /= MAX (1, sqrt (length2));
              py->v[i] /= MAX (1, sqrt (length2));
            }
        }
    }
  change_basis (u, settings->value[SC_TV_CHROMA], TRUE);
}

ScBuffer *
sc_reference_denoise (const ScBuffer *image, const ScDenoiseSettings *settings)
{
  g_autofree Grid *u = read_grid (image);

  (settings->method == SC_DENOISE_TV ? run_tv : run_flow) (image, u, settings);
  return write_grid (image->device, u);
}

double
sc_reference_tv_energy (const ScBuffer *result, const ScBuffer *image,
                        const ScDenoiseSettings *settings)
{
  g_autofree Grid *u = read_grid (result), *f = read_grid (image);
  int plane = u->width * u->height;
  double energy = 0;

  for (int i = 0; i < u->size; i++)
    energy += settings->value[SC_TV_LAMBDA] / 2 * pow (u->v[i] - f->v[i], 2);
  change_basis (u, settings->value[SC_TV_CHROMA], FALSE);
  for (int pixel = 0; pixel < plane; pixel++)
    {
      double length2 = 0;

      for (int i = pixel; i < u->size; i += plane)
        length2 += pow (forward (u, i, FALSE), 2) + pow (forward (u, i, TRUE), 2);
      energy += sqrt (length2);
    }
  return energy;
}

/* Adds the filtered block whose corner is at (dx, dy) to the sums of the samples that it covers. */
static void
add_block (const Grid *noisy, const Grid *pilot, double sigma, const double (*basis)[8], int dx,
           int dy, Grid *sums, Grid *weights)
{
  double values[64] = { 0 }, gains = 0;

  for (int frequency = 0; frequency < 64; frequency++)
    {
      const double *across = basis[frequency % 8], *down = basis[frequency / 8];
      double coefficient = 0, guide = 0;

      for (int i = 0; i < 64; i++)
        {
          coefficient += across[i % 8] * down[i / 8] * near (noisy, 0, dx + i % 8, dy + i / 8);
          guide += pilot != NULL
                       ? across[i % 8] * down[i / 8] * near (pilot, 0, dx + i % 8, dy + i / 8)
                       : 0;
        }

      double gain = frequency == 0  ? 1
                    : pilot != NULL ? guide * guide / (guide * guide + 0.57 * sigma * sigma)
                                    : fabs (coefficient) > 2.7 * sigma;

      for (int i = 0; i < 64; i++)
        values[i] += gain * coefficient * across[i % 8] * down[i / 8];
      gains += gain * gain;
    }
  for (int y = MAX (dy, 0); y < MIN (dy + 8, noisy->height); y++)
    for (int x = MAX (dx, 0); x < MIN (dx + 8, noisy->width); x++)
      {
        sums->v[y * noisy->width + x] += values[(y - dy) * 8 + x - dx] / (1 + gains);
        weights->v[y * noisy->width + x] += 1 / (1 + gains);
      }
}

ScBuffer *
sc_reference_dct_pass (const ScBuffer *noisy, const ScBuffer *pilot, double sigma)
{
  g_autofree Grid *from = read_grid (noisy), *guide = pilot != NULL ? read_grid (pilot) : NULL,
                  *to = new_grid (noisy), *weights = new_grid (noisy);
  double basis[8][8];

  for (int frequency = 0; frequency < 8; frequency++)
    for (int i = 0; i < 8; i++)
      basis[frequency][i] =
          cos (G_PI * (i + 0.5) * frequency / 8) * (frequency == 0 ? sqrt (0.125) : 0.5);
  for (int y = -7; y < to->height; y++)
    for (int x = -7; x < to->width; x++)
      add_block (from, guide, sigma, basis, x, y, to, weights);
  for (int i = 0; i < to->size; i++)
    to->v[i] /= weights->v[i];
  return write_grid (noisy->device, to);
}
