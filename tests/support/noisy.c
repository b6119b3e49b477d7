#include "tests/support/noisy.h"

#define TILE 64

static double
clean_at (int x, int y, int channel)
{
  if (hypot (x - 40, y - 40) < 25)
    return 128 + 60 * sin (0.9 * x + 0.4 * y + channel);
  return 30 + 15 * ((x / TILE * 5 + y / TILE * 3) % 14);
}

ScBuffer *
sc_test_noisy_tiles (ScDevice *device, int width, int height, int channels, ScTestNoise noise)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  ptrdiff_t count = sc_index (0, channels * height, width);
  g_autofree float *values = g_new0 (float, count + width + 1);

  for (ptrdiff_t i = 0; i < count + width + 1; i++)
    values[i] = (float) (sqrt (-2 * log (1 - g_rand_double (rand)))
                         * cos (2 * G_PI * g_rand_double (rand)));
  for (ptrdiff_t i = 0; i < count; i++)
    {
      double clean =
          clean_at ((int) (i % width), (int) (i / width % height), (int) (i / width / height));
      double unit =
          noise.is_blurred
              ? (values[i] + values[i + 1] + values[i + width] + values[i + width + 1]) / 2
              : values[i];

      values[i] =
          (float) (clean + unit * sqrt (noise.sigma * noise.sigma + noise.variance_slope * clean));
    }
  return sc_buffer_new_from_host (device, width, height, channels, SC_ELEMENT (float), values);
}
