/* The CPU's resampling and shading take short cuts. They must give the per-pixel maths' bytes. */
#include "gpu/core/device.h"
#include "gpu/view/view-math.h"
#include "tests/support/support.h"

#define ROUNDS 300

/* Noise between flat runs of whole texels. */
static void *
new_layer (GRand *rand, int texels, int channels)
{
  guint8 *bytes = g_malloc ((gsize) texels * channels);
  gboolean flat = FALSE;

  for (int i = 0; i < texels * channels; i++)
    {
      flat ^= g_rand_int_range (rand, 0, flat ? 2000 : 200) == 0;
      bytes[i] = flat && i >= channels ? bytes[i - channels] : g_rand_int (rand);
    }
  return bytes;
}

static ScAxisMap
random_axis (GRand *rand)
{
  return (ScAxisMap){ g_rand_int_range (rand, 0, 9),
                      llround (ldexp (g_rand_double_range (rand, 0.05, 2), 32)),
                      g_rand_int_range (rand, 1, 300) };
}

static guint8
resample_byte (const ScResampleJob *job, int x, int y, int channel)
{
  ScTaps across = sc_taps (&job->across, x), down = sc_taps (&job->down, y);
  int sum = 0;

  for (int tap = 0; tap < 9; tap++)
    {
      ptrdiff_t texel = sc_index (across.texel[tap % 3], down.texel[tap / 3], job->across.size);

      sum += down.weight[tap / 3] * across.weight[tap % 3]
             * job->from[texel * job->channels + channel];
    }
  return sc_weighted_byte (sum);
}

static void
test_resample (void)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < ROUNDS; round++)
    {
      int width = g_rand_int_range (rand, 1, 200), height = 5, channels = 1 << round % 3;
      ScResampleJob job = {
        width, height, width, channels, random_axis (rand), random_axis (rand)
      };
      g_autofree guint8 *from = new_layer (rand, job.across.size * job.down.size, channels);
      g_autofree guint8 *to = g_malloc0 ((gsize) width * height * channels);

      job.from = from;
      job.to = to;
      cpu->backend->view->resample (cpu, &job);
      for (int i = 0; i < width * height * channels; i++)
        g_assert_cmpint (
            to[i], ==,
            resample_byte (&job, i / channels % width, i / channels / width, i % channels));
    }
}

static void
test_shade (void)
{
  enum
  {
    WIDTH = 90,
    HEIGHT = 9,
    PIXELS = WIDTH * HEIGHT
  };
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int round = 0; round < ROUNDS; round++)
    {
      g_autofree ScTexel *colors = new_layer (rand, 3 * PIXELS, 4);
      g_autofree guint8 *planes = new_layer (rand, 5 * PIXELS, 1);
      ScTexel frame[PIXELS], expected[PIXELS];
      int left = g_rand_int_range (rand, 0, WIDTH);
      ScShadeJob job = {
        .width = WIDTH,
        .height = HEIGHT,
        .image = { left, 1, g_rand_int_range (rand, 0, WIDTH - left + 1), HEIGHT - 2 },
        .settings = { .viewport = { .left = left - 3, .scale = g_rand_int_range (rand, 1, 4) },
                      .mode = g_rand_int_range (rand, 0, SC_VIEW_MATTE + 1),
                      .backdrop = g_rand_int_range (rand, 0, SC_BACKDROP_BLACK + 1),
                      .split = g_rand_int_range (rand, 0, 4) == 0 ? WIDTH / 2 : 0 },
        .picture = colors,
        .ground = g_rand_int_range (rand, 0, 4) == 0 ? colors + PIXELS : NULL,
        .source = colors + (gsize) 2 * PIXELS,
        .mask = planes,
        .coverage = g_rand_int_range (rand, 0, 4) > 0 ? planes + PIXELS : NULL,
        .highlight = g_rand_int_range (rand, 0, 4) == 0 ? planes + (gsize) 2 * PIXELS : NULL,
        .strokes = g_rand_boolean (rand) ? planes + (gsize) 3 * PIXELS : NULL,
        .frame = frame,
      };

      cpu->backend->view->shade (cpu, &job);
      job.frame = expected;
      for (int pixel = 0; pixel < PIXELS; pixel++)
        sc_shade_at (&job, pixel % WIDTH, pixel / WIDTH);
      g_assert_cmpmem (frame, sizeof frame, expected, sizeof expected);
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/view-loops/resample", test_resample);
  g_test_add_func ("/view-loops/shade", test_shade);
  return g_test_run ();
}
