#include "gpu/noise/hot-pixels.h"
#include "gpu/noise/noise.h"
#include "gpu/noise/quantile.h"
#include "tests/support/noisy.h"
#include "tests/support/support.h"

static ScNoiseProfile
measure (ScDevice *device, int channels, ScTestNoise noise)
{
  g_autoptr (ScBuffer) image = sc_test_noisy_tiles (device, 448, 384, channels, noise);

  return sc_noise_measure_profile (image, NULL);
}

static void
test_band_sizes (void)
{
  int sizes[SC_NOISE_BANDS] = { 0 };

  for (int u = 0; u < 8; u++)
    for (int v = 0; v < 8; v++)
      {
        g_assert_cmpint (sc_noise_band (u, v), ==, MIN (lround (hypot (u, v)), 8));
        sizes[sc_noise_band (u, v)]++;
      }
  for (int band = 0; band < SC_NOISE_BANDS; band++)
    g_assert_cmpint (sc_noise_band_size (band), ==, sizes[band]);
}

static void
test_quantile (void)
{
  static const float values[] = { 4, 1, 1, 9, 0, 7, 4, 4, 8 },
                     sorted[] = { 0, 1, 1, 4, 4, 4, 7, 8, 9 };

  for (int i = 0; i < 9; i++)
    g_assert_cmpfloat (sc_quantile (values, 9, (float) i / 8), ==, sorted[i]);
  g_assert_cmpfloat (sc_quantile (values, 1, 0.5f), ==, 4);
}

static void
test_white_noise (ScDevice *device)
{
  for (int channels = 1; channels <= 3; channels += 2)
    {
      ScNoiseProfile profile = measure (device, channels, (ScTestNoise){ 9 });

      g_assert_cmpfloat_with_epsilon (profile.sigma, 9, 0.4);
      for (int level = 40; level < 220; level += 20)
        g_assert_cmpfloat_with_epsilon (sqrtf (sc_noise_variance_at (profile.curve, level)), 9,
                                        0.7);
      for (int scale = 0; scale < SC_NOISE_SCALES; scale++)
        for (int band = 0; band < SC_NOISE_BANDS; band++)
          g_assert_cmpfloat_with_epsilon (ldexp (profile.spectrum[scale][0][band], 2 * scale), 1,
                                          0.25);
    }
}

static void
test_variance_follows_brightness (ScDevice *device)
{
  ScNoiseProfile profile = measure (device, 1, (ScTestNoise){ .variance_slope = 0.5 });

  for (int level = 45; level < 220; level += 20)
    g_assert_cmpfloat_with_epsilon (sc_noise_variance_at (profile.curve, level) / (0.5 * level), 1,
                                    0.2);
  g_assert_cmpfloat (profile.sigma_at_black, ==, 0);
}

static void
test_correlated_noise (ScDevice *device)
{
  ScNoiseProfile profile = measure (device, 1, (ScTestNoise){ 8, .is_blurred = TRUE });

  g_assert_cmpfloat_with_epsilon (profile.sigma, 8, 0.8);
  g_assert_cmpfloat (profile.spectrum[0][0][1], >, 10 * profile.spectrum[0][0][8]);
  g_assert_cmpfloat (4 * profile.spectrum[1][0][1], >, 3);
}

static void
test_drawings_and_specks_have_none (ScDevice *device)
{
  g_autoptr (ScBuffer) speck = sc_test_noisy_tiles (device, 15, 300, 3, (ScTestNoise){ 9 });

  g_assert_cmpfloat (measure (device, 3, (ScTestNoise){ 0 }).sigma, ==, 0);
  g_assert_cmpfloat (sc_noise_measure_profile (speck, NULL).sigma, ==, 0);
  for (int side = 16; side < 40; side += 3)
    {
      g_autoptr (ScBuffer) small = sc_test_noisy_tiles (device, side, 16, 1, (ScTestNoise){ 9 });

      g_assert_cmpfloat_with_epsilon (sc_noise_measure_profile (small, NULL).sigma, 9, 3);
    }
}

static void
test_borders_and_hidden_parts_do_not_count (ScDevice *device)
{
  g_autoptr (ScBuffer) noisy = sc_test_noisy_tiles (device, 320, 320, 1, (ScTestNoise){ 9 });
  g_autofree float *values = sc_buffer_download (noisy),
                   *opacities = g_new (float, (gsize) 320 * 320);

  for (int i = 0; i < 320 * 320; i++)
    {
      values[i] = i < 320 * 64 ? 128 : i < 320 * 128 ? 128 + values[i] / 100 : values[i];
      opacities[i] = i / 320 / 64 == 1 ? 0 : 255;
    }

  g_autoptr (ScBuffer) image =
      sc_buffer_new_from_host (device, 320, 320, 1, SC_ELEMENT (float), values);
  g_autoptr (ScBuffer) alpha =
      sc_buffer_new_from_host (device, 320, 320, 1, SC_ELEMENT (float), opacities);

  g_assert_cmpfloat_with_epsilon (sc_noise_measure_profile (image, alpha).sigma, 9, 0.5);
}

static void
test_hot_pixels (ScDevice *device)
{
  enum
  {
    SIDE = 12
  };
  float clean[SIDE * SIDE], spoiled[SIDE * SIDE];

  /* A step, and a line of one pixel across it. */
  for (int i = 0; i < SIDE * SIDE; i++)
    clean[i] = spoiled[i] = i / SIDE == 8 ? 250 : i % SIDE < 6 ? 40 : 120;
  spoiled[0] = spoiled[3 * SIDE + 2] = spoiled[3 * SIDE + 3] = 255;
  spoiled[2 * SIDE + 9] = 0;

  g_autoptr (ScBuffer) image =
      sc_buffer_new_from_host (device, SIDE, SIDE, 1, SC_ELEMENT (float), spoiled);
  g_autoptr (ScBuffer) mended = sc_hot_pixels_remove (image);
  g_autofree float *values = sc_buffer_download (mended);

  for (int i = 0; i < SIDE * SIDE; i++)
    g_assert_cmpfloat (values[i], ==, clean[i]);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/noise/band-sizes", test_band_sizes);
  g_test_add_func ("/noise/quantile", test_quantile);
  sc_test_add_on_devices ("/noise/white", test_white_noise);
  sc_test_add_on_devices ("/noise/variance-follows-brightness", test_variance_follows_brightness);
  sc_test_add_on_devices ("/noise/correlated", test_correlated_noise);
  sc_test_add_on_devices ("/noise/drawings-and-specks-have-none",
                          test_drawings_and_specks_have_none);
  sc_test_add_on_devices ("/noise/borders-and-hidden-parts",
                          test_borders_and_hidden_parts_do_not_count);
  sc_test_add_on_devices ("/noise/hot-pixels", test_hot_pixels);
  return g_test_run ();
}
