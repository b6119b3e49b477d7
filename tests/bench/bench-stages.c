/* Single stages with their data on the device. */

#include "app/formats/image/profile.h"
#include "gpu/denoise/flow.h"
#include "gpu/palette/histogram.h"
#include "tests/bench/bench.h"

#define WIDTH 4032
#define HEIGHT 2976
#define PLANE_BYTES (4.0 * WIDTH * HEIGHT)

static int
count_runs (const ScBench *bench)
{
  return sc_device_is_cpu (bench->device) ? 2 : 15;
}

static ScBuffer *
load_twelve_megapixels (ScDevice *device)
{
  g_autoptr (ScDocument) document = sc_test_load_scribbled ("large", "dandelion.jpg");

  document->params.value[SC_PARAM_CUT] = FALSE;

  g_autoptr (ScResult) result = sc_test_run (device, document);

  return sc_pixels_shrink (result->scene.source, (ScRect){ 0, 0, WIDTH, HEIGHT }, WIDTH, HEIGHT);
}

static void
time_noise_profile (ScBench *bench, const ScBuffer *image, const ScBuffer *on_cpu)
{
  g_autoptr (GArray) samples = sc_bench_new_samples ();
  float expected = sc_noise_measure_profile (on_cpu, NULL).sigma;

  for (int run = 0; run < count_runs (bench); run++)
    {
      gint64 start = g_get_monotonic_time ();
      float sigma = sc_noise_measure_profile (image, NULL).sigma;

      sc_bench_add_sample (samples, sc_bench_milliseconds_since (start));
      sc_bench_check (bench, fabsf (sigma - expected) <= 0.02f * expected, "noise profile",
                      "12 MP");
    }
  sc_bench_report (bench, "noise profile", "12 MP", samples, 0);
}

void
sc_bench_denoise (ScBench *bench)
{
  static const struct
  {
    const char *name;
    ScDenoiseSettings settings;
    int per;
    double planes; /* that it must read and write */
  } cases[] = {
    { "diffusion, a step",
      { SC_DENOISE_DIFFUSION, { 2, 0.05, 96 } },
      96,
      9.0 / SC_DIFFUSION_STEPS_A_PASS },
    { "tv-flow, a step",
      { SC_DENOISE_TV_FLOW, { 0.02, 0.1, 96 } },
      96,
      9.0 / SC_TV_FLOW_STEPS_A_PASS },
    { "tv, 30 steps", { SC_DENOISE_TV, { 1 / 18.0, 18, 30, 2.8 } }, 1, 15 * 30 },
    { "dct", { SC_DENOISE_DCT, { 25 }, .noise = { 25, 25 } }, 1 },
    { "bm3d", { SC_DENOISE_BM3D, { 1, 1, 1, 25 } }, 1 },
  };
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);
  g_autoptr (ScBuffer) image = load_twelve_megapixels (bench->device);
  g_autoptr (ScBuffer) on_cpu = load_twelve_megapixels (cpu);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ScBuffer) expected = sc_test_denoise (on_cpu, &cases[i].settings);
      g_autoptr (ScBuffer) result = sc_test_denoise (image, &cases[i].settings);
      g_autoptr (GArray) samples = sc_bench_new_samples ();

      sc_bench_check (bench, sc_test_psnr (result, expected) >= 50, cases[i].name, "12 MP");
      sc_buffer_take (&result, NULL);
      for (int run = 0; run < count_runs (bench); run++)
        {
          gint64 start = g_get_monotonic_time ();

          sc_buffer_unref (sc_test_denoise (image, &cases[i].settings));
          sc_bench_add_sample (samples, sc_bench_milliseconds_since (start) / cases[i].per);
        }
      sc_bench_report_streaming (bench, cases[i].name, "12 MP", samples,
                                 sc_device_is_cpu (bench->device) ? 0
                                                                  : cases[i].planes * PLANE_BYTES);
    }
  time_noise_profile (bench, image, on_cpu);
}

static void
time_histogram (ScBench *bench, const ScBuffer *image)
{
  g_autoptr (GArray) samples = sc_bench_new_samples ();

  for (int run = 0; run < 4 * count_runs (bench); run++)
    {
      uint32_t counts[64], total = 0;
      gint64 start = g_get_monotonic_time ();

      sc_histogram_of_colors (bench->device, image, NULL, (const int[]){ 4, 4, 4 }, counts);
      sc_bench_add_sample (samples, sc_bench_milliseconds_since (start));
      for (int bin = 0; bin < 64; bin++)
        total += counts[bin];
      sc_bench_check (bench, total == WIDTH * HEIGHT, "4x4x4 histogram", "12 MP");
    }
  sc_bench_report_streaming (bench, "4x4x4 histogram", "12 MP", samples, 3 * PLANE_BYTES);
}

void
sc_bench_palette (ScBench *bench)
{
  g_autoptr (ScBuffer) image = load_twelve_megapixels (bench->device);
  g_autoptr (GBytes) lattice = sc_profile_lattice (NULL, SC_PROFILE_TO_LAB);
  g_autoptr (ScBuffer) to_lab =
      sc_buffer_new_from_host (bench->device, SC_LATTICE_NODES, 1, 1, SC_ELEMENT (ScColor),
                               g_bytes_get_data (lattice, NULL));
  ScPainting painting = { 0 };

  time_histogram (bench, image);
  for (int variant = 0; variant < 3; variant++)
    {
      const char *name = (const char *[]){ "sRGB", "Lab", "sRGB L1" }[variant];
      g_autoptr (ScQuantizer) quantizer = sc_quantizer_new ();
      g_autoptr (GArray) samples = sc_bench_new_samples ();
      g_autoptr (GArray) slowest = sc_bench_new_samples ();
      ScPaletteRequest request = { image,
                                   NULL,
                                   variant == 1 ? to_lab : NULL,
                                   variant == 1 ? g_bytes_get_data (lattice, NULL) : NULL,
                                   TRUE,
                                   .metric = variant == 2 };

      /* The first two runs read the image and allocate. */
      for (int k = -1; k <= SC_MAX_COLORS; k += k > 0 && sc_device_is_cpu (bench->device) ? k : 1)
        {
          gint64 start = g_get_monotonic_time ();
          ScPalette palette;

          request.k = k > 0 ? k : SC_MAX_COLORS;

          gboolean done = sc_quantizer_fit (quantizer, &request, NULL, &palette)
                          && sc_palette_paint (&palette, &request, NULL, &painting);

          if (k > 0)
            sc_bench_add_sample (samples, sc_bench_milliseconds_since (start));
          sc_bench_check (bench, done && palette.count == request.k, "k to mapped image", name);
        }
      sc_bench_report (bench, "k to mapped image", name, samples, 0);
      sc_bench_add_sample (slowest, g_array_index (samples, double, samples->len - 1));
      sc_bench_report (bench, "slowest k to mapped image", name, slowest, 0);
    }
  sc_painting_clear (&painting);
}
