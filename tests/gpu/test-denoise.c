#include "gpu/denoise/dct.h"
#include "gpu/denoise/tv.h"
#include "tests/support/reference.h"
#include "tests/support/support.h"

static const int sizes[][2] = { { 1, 1 }, { 1, 37 }, { 41, 1 }, { 2, 3 }, { 33, 17 }, { 259, 75 } };

#define STEPS 21

/* The method's automatic settings for a sigma of 25, with as many steps if it counts any. */
static ScDenoiseSettings
settings_for (ScDenoiseMethod method, int steps)
{
  const ScDenoiseSpec *spec = sc_denoise_spec (method);
  ScDenoiseSettings settings = { method,
                                 .noise = { 25, 25, .profile = sc_noise_profile_white (25) } };

  for (int i = 0; i < sc_denoise_count_params (method); i++)
    settings.value[i] = spec->params[i].role == SC_ROLE_STEPS
                            ? steps
                            : spec->choose (i, settings.value, &settings.noise);
  return settings;
}

static ScBuffer *
denoise (ScBuffer *image, ScDenoiseMethod method)
{
  ScDenoiseSettings settings = settings_for (method, STEPS);

  return sc_test_denoise (image, &settings);
}

static void
test_descriptors (void)
{
  for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
    {
      const ScDenoiseSpec *spec = sc_denoise_spec (method);

      for (int i = 0; i < SC_MAX_DENOISE_PARAMS; i++)
        g_assert_cmpint (spec->params[i].name != NULL, ==, i < sc_denoise_count_params (method));
      g_assert_true (spec->timestep_bound == NULL
                     || (sc_denoise_find_role (method, SC_ROLE_LAMBDA) >= 0
                         && sc_denoise_find_role (method, SC_ROLE_TIMESTEP) >= 0));
    }
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    g_assert_cmpint (sc_param_find (sc_param_spec (param)->name), ==, param);
}

static void
assert_close (const ScBuffer *one, const ScBuffer *other, double tolerance)
{
  g_autofree float *first = sc_buffer_download (one), *second = sc_buffer_download (other);

  for (gsize i = 0; i < one->size / sizeof (float); i++)
    g_assert_cmpfloat_with_epsilon (first[i], second[i], tolerance);
}

static void
check_steps (ScBuffer *image, ScDenoiseMethod method, int steps)
{
  ScDenoiseSettings settings = settings_for (method, steps);
  g_autoptr (ScBuffer) result = sc_test_denoise (image, &settings);
  g_autoptr (ScBuffer) expected = sc_reference_denoise (image, &settings);

  if (steps <= 2)
    assert_close (result, expected, 0.01);
  else
    g_assert_cmpfloat (sc_test_psnr (result, expected), >, 60);
}

static void
test_against_reference (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (sizes); i++)
    for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
      {
        if (sc_denoise_find_role (method, SC_ROLE_STEPS) < 0)
          continue;

        g_autoptr (ScBuffer) image =
            sc_test_random_planes (device, rand, sizes[i / 2][0], sizes[i / 2][1], i % 2 ? 3 : 1);

        /* The first step of tv only moves the dual field. */
        check_steps (image, method, method == SC_DENOISE_TV ? 2 : 1);
        check_steps (image, method, STEPS);
      }
}

static void
test_dct_against_reference (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  const ScDctOps *ops = sc_kernels_for (&sc_dct_spec.kernels, device);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (ScBuffer) noisy =
          sc_test_random_planes (device, rand, sizes[i][0], sizes[i][1], 1);
      g_autoptr (ScBuffer) first = sc_buffer_new_like (noisy);
      g_autoptr (ScBuffer) second = sc_buffer_new_like (noisy);
      ScDctFilterJob job = { noisy->width, noisy->height, 0, noisy->height, 25, noisy->data };

      job.to = first->data;
      ops->filter (device, &job);
      job.pilot = first->data;
      job.to = second->data;
      ops->filter (device, &job);

      g_autoptr (ScBuffer) expected_first = sc_reference_dct_pass (noisy, NULL, 25);
      g_autoptr (ScBuffer) expected_second = sc_reference_dct_pass (noisy, first, 25);

      /* Rounding may put a coefficient on the other side of the threshold. */
      g_assert_cmpfloat (sc_test_psnr (first, expected_first), >, 70);
      assert_close (second, expected_second, 0.01);
    }
}

static void
test_passes_equal_single_steps (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
      {
        g_autoptr (ScBuffer) image =
            sc_test_random_planes (device, rand, sizes[i][0], sizes[i][1], 3);
        g_autoptr (ScBuffer) at_once = denoise (image, method);
        g_autoptr (ScDenoiser) denoiser = sc_denoiser_new ();

        for (int steps = 1; steps <= STEPS; steps++)
          {
            ScDenoiseSettings settings = settings_for (method, steps);
            const ScBuffer *before = steps > 1 ? sc_denoiser_get_image (denoiser) : image;

            sc_denoiser_prepare (denoiser, image, &settings);
            g_assert_true (sc_denoiser_get_image (denoiser) == before
                           || sc_denoise_spec (method)->free_state != NULL);
            sc_denoiser_advance (denoiser, NULL, G_MAXINT64);
          }
        g_assert_true (sc_test_buffers_equal (at_once, sc_denoiser_get_image (denoiser)));
      }
}

static void
test_flat_image_is_unchanged (ScDevice *device)
{
  float values[3 * 37 * 29];

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    values[i] = (const float[]){ 100, 120, 150 }[i / 37 / 29];

  g_autoptr (ScBuffer) image =
      sc_buffer_new_from_host (device, 37, 29, 3, SC_ELEMENT (float), values);

  for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
    {
      g_autoptr (ScBuffer) result = denoise (image, method);

      assert_close (result, image, 0.01);
    }
}

static void
test_tv_finds_the_minimum (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  g_autoptr (ScBuffer) image = sc_test_random_planes (device, rand, 24, 19, 3);
  ScDenoiseSettings settings = settings_for (SC_DENOISE_TV, 5000);
  g_autoptr (ScBuffer) best = sc_reference_denoise (image, &settings);
  double minimum = sc_reference_tv_energy (best, image, &settings);

  settings.value[SC_TV_STEPS] = 1000;
  for (int power = 0; power < 3; power++)
    {
      settings.value[SC_TV_TIMESTEP] = 18 * pow (5, power);

      g_autoptr (ScBuffer) result = sc_test_denoise (image, &settings);

      g_assert_cmpfloat_with_epsilon (sc_reference_tv_energy (result, image, &settings) / minimum,
                                      1, 1e-4);
    }
}

static void
test_hidden_colors_have_no_effect (ScDevice *device)
{
  for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
    {
      ScResult *results[2];

      for (int hidden = 0; hidden < 2; hidden++)
        {
          guint8 *samples = g_malloc ((gsize) 4 * 60 * 50);

          for (int i = 0; i < 4 * 60 * 50; i++)
            samples[i] = i / 4 % 60 < 25 ? (i % 4 < 3) * hidden * 255 : 60 + i * 7919 % 97;

          g_autoptr (ScImage) image = sc_image_new (60, 50, SC_SAMPLE_U8, 3, TRUE, samples);
          g_autoptr (ScDocument) document = sc_document_new (image);

          document->params.value[SC_PARAM_DENOISE] = TRUE;
          document->params.value[SC_PARAM_METHOD] = method;
          results[hidden] = sc_test_run (device, document);

          g_autofree float *alpha = sc_buffer_download (sc_result_get_alpha (results[hidden]));

          for (int i = 0; i < 60 * 50; i++)
            g_assert_cmpfloat (alpha[i], ==, samples[4 * i + 3]);
        }
      g_assert_true (results[0]->scene.picture != results[0]->scene.source);
      g_assert_true (sc_test_buffers_equal (results[0]->scene.picture, results[1]->scene.picture));
      sc_result_unref (results[0]);
      sc_result_unref (results[1]);
    }
}

/* The CPU has one thread here, and the other device several or a GPU's. */
static void
test_whole_chain_agrees (ScDevice *device)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (1);

  for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
    {
      g_autoptr (ScDocument) document = sc_test_disc_document (301, 203);

      document->params.value[SC_PARAM_DENOISE] = TRUE;
      document->params.value[SC_PARAM_METHOD] = method;

      g_autoptr (ScResult) result = sc_test_run (device, document);
      g_autoptr (ScResult) expected = sc_test_run (cpu, document);

      /* Uniform noise from -20 to 20. */
      g_assert_cmpfloat_with_epsilon (result->noise.sigma, 11.8, 0.8);
      g_assert_cmpfloat (sc_test_psnr (result->scene.denoised, expected->scene.denoised), >=,
                         sc_device_is_cpu (device) ? INFINITY : 50);
      g_assert_cmpfloat (sc_test_psnr (result->scene.matte, expected->scene.matte), >=,
                         sc_device_is_cpu (device) ? INFINITY : 40);
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/denoise/descriptors", test_descriptors);
  sc_test_add_on_devices ("/denoise/against-reference", test_against_reference);
  sc_test_add_on_devices ("/denoise/dct-against-reference", test_dct_against_reference);
  sc_test_add_on_devices ("/denoise/passes-equal-single-steps", test_passes_equal_single_steps);
  sc_test_add_on_devices ("/denoise/flat-image-is-unchanged", test_flat_image_is_unchanged);
  sc_test_add_on_devices ("/denoise/tv-finds-the-minimum", test_tv_finds_the_minimum);
  sc_test_add_on_devices ("/denoise/hidden-colors-have-no-effect",
                          test_hidden_colors_have_no_effect);
  sc_test_add_on_devices ("/denoise/whole-chain-agrees", test_whole_chain_agrees);
  return g_test_run ();
}
