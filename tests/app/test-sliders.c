/* What a denoise slider shows first, and which way it goes. */
#include "app/document/auto-params.h"
#include "tests/support/noisy.h"
#include "tests/support/support.h"

#define WIDTH 2400
#define HEIGHT 1600

typedef struct
{
  GPtrArray *drafts; /* those with a patch */
  guint wanted;
} Viewer;

static gboolean
proceed (double fraction G_GNUC_UNUSED, gpointer data)
{
  const Viewer *viewer = data;

  return viewer->drafts->len < viewer->wanted;
}

static void
show (ScResult *draft, gpointer data)
{
  const Viewer *viewer = data;

  if (draft->scene.patch.denoised != NULL)
    g_ptr_array_add (viewer->drafts, sc_result_ref (draft));
}

/* Its left third is transparent. */
static ScDocument *
make_document (ScDenoiseMethod method)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (ScImage) image = sc_image_allocate (WIDTH, HEIGHT, SC_SAMPLE_U8, 1, TRUE, NULL);
  guint8 *samples = sc_image_edit_samples (image);
  ScDocument *document = sc_document_new (image);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      *samples++ = 100 + g_rand_int_range (rand, -30, 31);
      *samples++ = i % WIDTH < WIDTH / 3 ? 0 : 255;
    }
  document->params.value[SC_PARAM_DENOISE] = TRUE;
  document->params.value[SC_PARAM_METHOD] = method;
  return document;
}

/* Stops the run at its first patch. */
static ScResult *
first_patch (ScPipeline *pipeline, ScDocument *document, ScViewport viewport)
{
  g_autoptr (GPtrArray) drafts = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_result_unref);
  ScAudience audience = { { proceed, &(Viewer){ drafts, 1 } }, show, .viewport = viewport };

  g_assert_null (sc_pipeline_run (pipeline, document, NULL, &audience, NULL));
  g_assert_cmpuint (drafts->len, >=, 1);
  return sc_result_ref (drafts->pdata[0]);
}

/* The root mean square of the right half's distance from the clean grey. */
static double
noise_left (const ScBuffer *planes)
{
  g_autofree float *values = sc_buffer_download (planes);
  double sum = 0, count = 0;

  for (int i = 0; i < planes->width * planes->height; i++)
    if (i % planes->width > planes->width / 2)
      {
        sum += pow (values[i] - 100, 2);
        count++;
      }
  return sqrt (sum / count);
}

static void
check_frame (ScDevice *device, const ScResult *draft, ScViewport viewport)
{
  ScView *view = sc_view_new (device);
  g_autoptr (ScBuffer) frame = sc_view_compose (view, &draft->scene, &(ScViewSettings){ viewport });
  g_autofree guint8 *pixels = sc_buffer_download (frame);
  const guint8 *middle =
      pixels + 4 * sc_index (viewport.width / 2, viewport.height / 2, viewport.width);

  for (ptrdiff_t x = 20; x < 60; x++)
    g_assert_cmpint (ABS (middle[4 * x] - 100), <=, 6);

  /* The checkers show through. */
  g_assert_cmpint (ABS (middle[(ptrdiff_t) -4 * 140] - 100), >, 20);
  sc_view_free (view);
}

static void
test_screen_comes_first (ScDevice *device)
{
  const ScViewport viewports[] = { { 600, 400, 300 - WIDTH / 3, -500, 1, 1 },
                                   { 600, 400, 0, 0, 0.25, 1 } };
  g_autoptr (ScDocument) document = make_document (SC_DENOISE_BM3D);
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (viewports); i++)
    {
      g_autoptr (ScDocument) stronger = sc_document_copy (document);

      stronger->params.value[sc_param_find ("bm3d-strength")] = 2;

      g_autoptr (ScResult) draft = first_patch (pipeline, document, viewports[i]);
      g_autoptr (ScResult) next = first_patch (pipeline, stronger, viewports[i]);
      const ScPatch *patch = &draft->scene.patch;

      g_assert_true (draft->scene.denoised == draft->scene.source);
      g_assert_cmpint (patch->denoised->width, ==, ceil (patch->area.width * viewports[i].zoom));
      g_assert_cmpfloat (noise_left (patch->denoised), <, noise_left (patch->source) / 4);
      g_assert_cmpfloat (noise_left (next->scene.patch.denoised), <, noise_left (patch->denoised));
      g_assert_true (next->scene.patch.source == patch->source);
      check_frame (device, draft, viewports[i]);
    }
}

static double
change_at (ScBuffer *image, const ScNoise *noise, ScDenoiseMethod method, int index,
           double position)
{
  ScParams params = sc_params_default ();
  ScParam param = sc_param_of_method (method, index);

  params.value[SC_PARAM_METHOD] = method;

  ScDenoiseSettings settings = sc_params_denoise_settings (&params, noise);

  for (int i = 0; i < sc_denoise_count_params (method); i++)
    params.value[sc_param_of_method (method, i)] = settings.value[i];
  params.value[param] = sc_param_from_position (&params, param, position);
  sc_params_limit_timesteps (&params, &params);
  settings = sc_params_denoise_settings (&params, noise);

  g_autoptr (ScBuffer) result = sc_test_denoise (image, &settings);

  return -sc_test_psnr (result, image);
}

static void
test_right_smooths_more (ScDevice *device)
{
  g_autoptr (ScBuffer) image = sc_test_noisy_tiles (device, 80, 64, 3, (ScTestNoise){ 12 });
  ScNoise noise = { 12, 12, .profile = sc_noise_profile_white (12) };

  for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
    for (int i = 0; i < sc_denoise_count_params (method); i++)
      {
        g_test_message ("%s", sc_param_spec (sc_param_of_method (method, i))->name);
        g_assert_cmpfloat (change_at (image, &noise, method, i, 0.8), >,
                           change_at (image, &noise, method, i, 0.1));
      }
}

/* Smoothing a reduced image should come near to reducing the smoothed one. */
static void
test_halved_settings (ScDevice *device)
{
  g_autoptr (ScBuffer) image = sc_test_noisy_tiles (device, 128, 128, 1, (ScTestNoise){ 20 });
  g_autoptr (ScBuffer) half = sc_pixels_shrink (image, sc_buffer_bounds (image), 64, 64);
  ScParams params = sc_params_default ();

  for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
    {
      params.value[SC_PARAM_METHOD] = method;

      ScDenoiseSettings settings = sc_params_denoise_settings (
          &params, &(ScNoise){ 20, 20, .profile = sc_noise_profile_white (20) });
      g_autoptr (ScBuffer) whole = sc_test_denoise (image, &settings),
                           unchanged = sc_test_denoise (half, &settings);
      g_autoptr (ScBuffer) expected = sc_pixels_shrink (whole, sc_buffer_bounds (whole), 64, 64);

      sc_denoise_spec (method)->halve (settings.value, &settings.noise);

      g_autoptr (ScBuffer) result = sc_test_denoise (half, &settings);

      g_assert_cmpfloat (sc_test_psnr (result, expected), >, sc_test_psnr (unchanged, expected));
    }
}

static void
test_lambda_is_typed_as_shown (void)
{
  ScParam lambda = sc_param_find ("tv-lambda");
  g_autoptr (GError) error = NULL;
  double value = 0;

  g_assert_true (sc_param_parse_shown (lambda, "20", &value, NULL));
  g_assert_cmpfloat (value, ==, 0.05);
  g_assert_true (sc_param_parse_shown (sc_param_find ("diffusion-lambda"), "20", &value, NULL));
  g_assert_cmpfloat (value, ==, 20);
  g_assert_true (sc_param_parse_shown (lambda, "auto", &value, NULL));
  g_assert_cmpfloat (value, ==, SC_AUTO);
  g_assert_false (sc_param_parse_shown (lambda, "0", &value, &error));
  g_assert_cmpstr (error->message, ==, "0 is outside the range from 0.0001 to 1000000");
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/sliders/screen-comes-first", test_screen_comes_first);
  sc_test_add_on_devices ("/sliders/right-smooths-more", test_right_smooths_more);
  sc_test_add_on_devices ("/sliders/halved-settings", test_halved_settings);
  g_test_add_func ("/sliders/lambda-is-typed-as-shown", test_lambda_is_typed_as_shown);
  return g_test_run ();
}
