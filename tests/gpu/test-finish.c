#include "app/formats/image/profile.h"
#include "gpu/devices/devices.h"
#include "gpu/finish/backing.h"
#include "tests/support/support.h"

#define WIDTH 211
#define HEIGHT 157

static const float *
fill_curve (float *curve)
{
  g_autoptr (ScImage) image = sc_test_disc_image (4, 4);

  return sc_profile_measure_curve (image, curve);
}

static ScBuffer *
new_disc_alpha (ScDevice *device)
{
  g_autofree float *values = g_new (float, (gsize) WIDTH *HEIGHT);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    values[i] = sc_test_in_disc (i % WIDTH, i / WIDTH, WIDTH, HEIGHT) ? 255 : 0;
  return sc_buffer_new_from_host (device, WIDTH, HEIGHT, 1, SC_ELEMENT (float), values);
}

static void
test_same_size_changes_nothing (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (ScBuffer) noise = sc_test_random_planes (device, rand, WIDTH, HEIGHT, 3);
  float curve[SC_CURVE_NODES];
  g_auto (ScResampled) same =
      sc_resample (device, &(ScResampleRequest){ { noise },
                                                 NULL,
                                                 fill_curve (curve),
                                                 sc_box_of (sc_buffer_bounds (noise)),
                                                 WIDTH,
                                                 HEIGHT });

  g_assert_cmpfloat (sc_test_psnr (noise, same.colors), >, 70);
  g_assert_null (same.alpha);
}

static double
average (const ScBuffer *plane)
{
  g_autofree float *values = sc_buffer_download (plane);
  double sum = 0;

  for (int i = 0; i < plane->width * plane->height; i++)
    sum += values[i];
  return sum / (plane->width * plane->height);
}

static void
test_coverage_is_kept (ScDevice *device)
{
  g_autoptr (ScBuffer) alpha = new_disc_alpha (device);

  for (int side = 40; side < 700; side *= 4)
    {
      g_auto (ScResampled) scaled = sc_resample (
          device, &(ScResampleRequest){
                      { alpha }, alpha, NULL, sc_box_of (sc_buffer_bounds (alpha)), side, side });

      g_assert_cmpfloat_with_epsilon (average (scaled.alpha), average (alpha), 0.5);
    }
}

static ScResampled
compose_all (ScDevice *device, const ScFraming *framing, gboolean has_ground)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (ScBuffer) colors = sc_test_random_planes (device, rand, WIDTH, HEIGHT, 3),
                       alpha = new_disc_alpha (device);
  float curve[SC_CURVE_NODES];
  g_autoptr (ScBuffer) ground =
      has_ground ? sc_backing_blur (colors, alpha, fill_curve (curve), 0.02) : NULL;
  ScBacking backing = { ground, .shadow_opacity = 0.6f };

  sc_backing_cast_shadow (&backing, alpha, sc_buffer_bounds (alpha), 0.05);

  g_autoptr (ScBuffer) shadow = backing.shadow;
  g_assert_nonnull (shadow);
  return sc_backing_compose (device, &backing, (ScPicture){ colors }, alpha, fill_curve (curve),
                             framing);
}

static void
test_back_ends_agree (ScDevice *gpu)
{
  static const ScFraming framings[] = {
    { WIDTH, HEIGHT, { 0, 0, WIDTH, HEIGHT }, { 0, 0, WIDTH, HEIGHT } },
    { 64, 37, { 50, 20, 110, 110 }, { 17, 3, 30, 30 } },
    { 700, 900, { 50, 20, 110, 110 }, { 100, 200, 500, 500 } },
  };
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (framings); i++)
    {
      g_auto (ScResampled) one = compose_all (cpu, &framings[i / 2], i % 2 == 0),
                           other = compose_all (gpu, &framings[i / 2], i % 2 == 0);

      g_assert_cmpfloat (sc_test_psnr (one.colors, other.colors), >, 70);
      g_assert_true (i % 2 == 0 ? other.alpha == NULL : sc_test_psnr (one.alpha, other.alpha) > 70);
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/finish/same-size-changes-nothing", test_same_size_changes_nothing);
  sc_test_add_on_devices ("/finish/coverage-is-kept", test_coverage_is_kept);
  sc_test_add_on_gpu ("/finish/back-ends-agree", test_back_ends_agree);
  return g_test_run ();
}
