#include "gpu/palette/despeckle.h"
#include "gpu/palette/histogram.h"
#include "gpu/palette/recolor.h"
#include "tests/support/support.h"

static void
test_histogram_counts (ScDevice *device)
{
  static const int sides[] = { 2, 3, 4, 7, 16, 23, 33, 64 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (ScBuffer) image = sc_test_random_planes (device, rand, 211, 97, 3);
  g_autofree float *colors = sc_buffer_download (image),
                   *opacities = g_new (float, (gsize) 211 * 97);

  for (int i = 0; i < 211 * 97; i++)
    opacities[i] = (float) (i % 3);

  g_autoptr (ScBuffer) alpha =
      sc_buffer_new_from_host (device, 211, 97, 1, SC_ELEMENT (float), opacities);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (sides); i++)
    {
      int n = sides[i / 2];
      gsize size = sizeof (uint32_t) * n * n * n;
      g_autofree uint32_t *counts = g_malloc (size), *expected = g_malloc0 (size);

      sc_histogram_of_colors (device, image, i % 2 ? alpha : NULL, (const int[]){ n, n, n },
                              counts);
      for (int pixel = 0; pixel < 211 * 97; pixel++)
        {
          int bin = 0;

          for (int c = 0; c < 3; c++)
            bin = bin * n + (int) (colors[c * 211 * 97 + pixel] * (float) n / 256);
          expected[bin] += i % 2 == 0 || opacities[pixel] > 0;
        }
      g_assert_cmpmem (counts, size, expected, size);
    }
}

static double
distance_to (const ScNearestJob *job, const float *sample, const float *centre)
{
  double sum = 0;

  for (int d = 0; d < job->features; d++)
    {
      double difference = fabs ((double) sample[d * job->feature_stride] - centre[d]);

      sum += job->metric == SC_METRIC_L1 ? difference : difference * difference;
    }
  return sum;
}

/* The samples are a region inside a larger grid, planar or interleaved. The last centre repeats the
 * first, which makes a tie. */
static void
check_nearest (ScDevice *device, GRand *rand, int features, int n_centres, ScMetric metric,
               gboolean planar)
{
  int width = g_rand_int_range (rand, 1, 24), height = g_rand_int_range (rand, 1, 9),
      whole = width + 5;
  g_autoptr (ScBuffer) samples = sc_test_random_planes (device, rand, whole, height + 2, features);
  g_autoptr (ScBuffer) centres = sc_test_random_planes (device, rand, features, n_centres, 1);
  g_autoptr (ScBuffer) labels = sc_buffer_new (device, width, height, 1, SC_ELEMENT (int32_t));
  g_autoptr (ScBuffer) distances = sc_planes_new (device, width, height, 1);
  ptrdiff_t step = planar ? 1 : features, corner = (whole + 2) * step;
  ScNearestJob job = { width,
                       height,
                       features,
                       (float *) samples->data + corner,
                       step,
                       whole * step,
                       planar ? whole * (height + 2) : 1,
                       n_centres,
                       centres->data,
                       metric,
                       labels->data,
                       distances->data };

  if (n_centres > 1)
    sc_device_copy (device, (float *) centres->data + sc_index (0, n_centres - 1, features),
                    centres->data, features * sizeof (float));
  device->backend->nearest->find (device, &job);

  g_autofree float *host_samples = sc_buffer_download (samples),
                   *host_centres = sc_buffer_download (centres),
                   *found_distances = sc_buffer_download (distances);
  g_autofree int32_t *found = sc_buffer_download (labels);

  for (int i = 0; i < width * height; i++)
    {
      const float *sample = host_samples + corner + (i / width * whole + i % width) * step;
      double least = INFINITY;
      int best = 0;

      for (int centre = 0; centre < n_centres; centre++)
        {
          double distance =
              distance_to (&job, sample, host_centres + sc_index (0, centre, features));

          best = distance < least ? centre : best;
          least = MIN (least, distance);
        }
      g_assert_cmpint (found[i], ==, best);
      g_assert_cmpfloat (fabs (found_distances[i] - least), <=, 1e-5 * least);
    }
}

static void
test_nearest_against_brute_force (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int i = 0; i < 40; i++)
    {
      int features = (int) pow (1000, g_rand_double (rand)),
          n_centres = (int) pow (1000, g_rand_double (rand));

      check_nearest (device, rand,
                     i < 2   ? 1000
                     : i < 8 ? 3
                             : features,
                     i < 4 ? 1000 : n_centres, i % 2, i % 3 == 0);
    }
}

static ScResult *
quantize (ScDevice *device, ScImage *image, int k, int variant)
{
  g_autoptr (ScDocument) document = sc_document_new (image);

  document->params.value[SC_PARAM_COLORS] = TRUE;
  document->params.value[SC_PARAM_K] = k;
  document->params.value[SC_PARAM_SPACE] = variant & 1;
  document->params.value[SC_PARAM_METRIC] = variant >> 1 & 1;
  document->params.value[SC_PARAM_DITHER] = variant >> 2 & 1;
  return sc_test_run (device, document);
}

/* Its colours lie within a cube of `side` levels. */
static ScImage *
narrow_image (int colors, int side)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  guint8 *samples = g_malloc ((gsize) colors * 120 * 90);

  for (int i = 0; i < colors * 120 * 90; i++)
    samples[i] = 128 - side / 2 + g_rand_int_range (rand, 0, side);
  return sc_image_new (120, 90, SC_SAMPLE_U8, colors, FALSE, samples);
}

static void
test_few_colors_come_back (ScDevice *device)
{
  g_autoptr (ScImage) image = narrow_image (3, 3);

  for (int variant = 0; variant < 16; variant++)
    {
      g_autoptr (ScResult) result = quantize (device, image, variant < 8 ? 27 : 200, variant);

      g_assert_cmpint (result->palette.count, ==, 27);
      g_assert_true (sc_test_pictures_equal (sc_scene_final_picture (&result->scene),
                                             (ScPicture){ result->scene.source }));
    }
}

static void
test_narrow_images_reach_k (ScDevice *device)
{
  static const int cases[][3] = {
    { 1, 256, 255 }, { 1, 20, 19 }, { 3, 7, 256 }, { 3, 256, 256 }, { 3, 256, 1 }
  };

  for (gsize i = 0; i < 4 * G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ScImage) image = narrow_image (cases[i / 4][0], cases[i / 4][1]);
      g_autoptr (ScResult) result = quantize (device, image, cases[i / 4][2], (int) i % 4);

      g_assert_cmpint (result->palette.count, ==, cases[i / 4][2]);
      for (int entry = 0; entry < result->palette.count; entry++)
        g_assert_cmpuint (result->palette.pixels[entry], >, 0);
    }
}

static void
test_l1_takes_the_median (ScDevice *device)
{
  g_autoptr (ScImage) image = sc_image_new (5, 1, SC_SAMPLE_U8, 1, FALSE,
                                            g_memdup2 ((const guint8[]){ 10, 11, 12, 17, 250 }, 5));
  g_autoptr (ScResult) mean = quantize (device, image, 1, 0);
  g_autoptr (ScResult) median = quantize (device, image, 1, 2);

  g_assert_cmpfloat (mean->palette.colors[0].v[0], ==, 60);
  g_assert_cmpfloat (median->palette.colors[0].v[0], ==, 12);
}

static void
test_runs_repeat_on_any_device (ScDevice *device)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (1);
  g_autoptr (ScImage) image = sc_test_disc_image (251, 173);

  for (int variant = 0; variant < 8; variant++)
    {
      g_autoptr (ScResult) result = quantize (device, image, 3 + 36 * variant, variant);
      g_autoptr (ScResult) expected = quantize (cpu, image, 3 + 36 * variant, variant);

      g_assert_true (sc_test_scenes_equal (&result->scene, &expected->scene));
    }
}

static void
test_only_the_object_votes (ScDevice *device)
{
  g_autoptr (ScDocument) document = sc_test_disc_document (200, 160);
  const ScColor green = { { 0, 255, 0 } };

  document->params.value[SC_PARAM_COLORS] = TRUE;
  document->params.value[SC_PARAM_EDGE_WIDTH] = 0;
  sc_document_take_locked (document, g_bytes_new (&green, sizeof green));

  g_autoptr (ScResult) result = sc_test_run (device, document);

  g_assert_cmpint (result->palette.count, ==, 16);
  g_assert_cmpmem (result->palette.colors[0].v, 3 * sizeof (float), green.v, 3 * sizeof (float));
  for (int entry = 1; entry < 16; entry++)
    g_assert_cmpfloat (result->palette.colors[entry].v[0], >=, 180);
}

static void
test_recolorings_make_inks (void)
{
  const ScColor black = { 0 }, grey = { { 100.2f, 100.2f, 100.2f } }, white = { { 255, 255, 255 } },
                red = { { 255, 0, 0 } }, dark = { { 20, 20, 20 } }, code = { { 100, 100, 100 } };
  ScPalette palette = { .fitted = { 4, 2, TRUE, { black, black, grey, white } } };

  /* Repeated colors keep their places. */
  sc_palette_recolor (&palette, NULL, 0);
  g_assert_cmpmem (palette.fitted.inks, 4, "\0\1\2\3", 4);
  g_assert_true (palette.exact);

  /* The nearest recoloring counts, whatever its place. */
  sc_palette_recolor (&palette, (const ScColor[][2]){ { black, red }, { dark, white } }, 2);
  g_assert_cmpint (palette.count, ==, 4);
  g_assert_cmpmem (&palette.colors[0], sizeof red, &red, sizeof red);
  g_assert_false (palette.exact);

  /* A hex code names a deep color. */
  sc_palette_recolor (&palette, (const ScColor[][2]){ { white, code } }, 1);
  g_assert_cmpint (palette.count, ==, 3);
  g_assert_cmpmem (palette.fitted.inks, 4, "\0\1\2\2", 4);

  /* Recolorings do not chain, so two colors can swap. */
  sc_palette_recolor (&palette, (const ScColor[][2]){ { grey, white }, { white, grey } }, 2);
  g_assert_cmpint (palette.count, ==, 4);
  g_assert_cmpfloat (palette.colors[2].v[0], ==, 255);

  sc_palette_recolor (&palette, (const ScColor[][2]){ { white, black } }, 1);
  g_assert_cmpmem (palette.fitted.inks, 4, "\0\0\1\0", 4);
  g_assert_cmpint (palette.n_locked, ==, 1);
}

static guint8 *
despeckle (ScDevice *device, const void *indices, const float *opacities, int width, int height,
           int least_area)
{
  g_autoptr (ScBuffer) buffer =
      sc_buffer_new_from_host (device, width, height, 1, SC_ELEMENT (uint8_t), indices);
  g_autoptr (ScBuffer) alpha =
      opacities != NULL
          ? sc_buffer_new_from_host (device, width, height, 1, SC_ELEMENT (float), opacities)
          : NULL;
  g_autoptr (ScBuffer) cleaned = sc_despeckle (buffer, alpha, least_area, NULL);

  return sc_buffer_download (cleaned);
}

static void
test_speck_goes_to_longest_border (ScDevice *device)
{
  g_autofree guint8 *tied = despeckle (device,
                                       "aaaaaaa"
                                       "aaxxxba"
                                       "aabbbba"
                                       "aaaaaaa",
                                       NULL, 7, 4, 4);
  g_autofree guint8 *wider = despeckle (device,
                                        "aaaabba"
                                        "aaxxxba"
                                        "aabbbba"
                                        "aaaaaaa",
                                        NULL, 7, 4, 4);
  g_autofree guint8 *kept = despeckle (device, "aaaxxxaaa", NULL, 9, 1, 3);

  g_assert_cmpmem (tied + 7, 7, "aaaaaba", 7);
  g_assert_cmpmem (wider + 7, 7, "aabbbba", 7);
  g_assert_cmpmem (kept, 9, "aaaxxxaaa", 9);
}

/* By flooding: the area of each pixel's island, or G_MAXINT if that has no neighbour. */
static int *
measure_islands (const guint8 *indices, const float *opacities, float least, int width, int height)
{
  int *areas = g_new0 (int, (gsize) width *height);
  g_autofree int *queue = g_new (int, (gsize) width *height);

  for (int seed = 0; seed < width * height; seed++)
    {
      int count = 1;
      gboolean has_neighbour = FALSE;

      if (areas[seed] != 0)
        continue;
      queue[0] = seed;
      areas[seed] = -1;
      for (int i = 0; i < count && opacities[seed] >= least; i++)
        for (int side = 0; side < 4; side++)
          {
            int x = queue[i] % width + (side == 0) - (side == 1),
                y = queue[i] / width + (side == 2) - (side == 3), pixel = y * width + x;

            if (x < 0 || y < 0 || x >= width || y >= height || opacities[pixel] < least)
              continue;
            has_neighbour |= indices[pixel] != indices[seed];
            if (indices[pixel] == indices[seed] && areas[pixel] == 0)
              areas[queue[count++] = pixel] = -1;
          }
      for (int i = 0; i < count; i++)
        areas[queue[i]] = has_neighbour ? count : G_MAXINT;
    }
  return areas;
}

static void
check_despeckle (ScDevice *device, GRand *rand, int width, int height, int least_area,
                 gboolean has_alpha)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (1);
  int count = width * height;
  g_autofree guint8 *indices = g_malloc0 (count);
  g_autofree float *opacities = g_new0 (float, count);

  for (int i = 0; i < count; i++)
    {
      int draw = g_rand_int_range (rand, 0, 8),
          veil = has_alpha ? g_rand_int_range (rand, 0, 8) : 7;

      indices[i] = draw < 3 && i >= width ? indices[i - width]
                   : draw < 6 && i > 0    ? indices[i - 1]
                                          : 85 * g_rand_int_range (rand, 0, 4);
      opacities[i] = veil == 0 ? 0 : veil == 1 ? 50 : 255;
    }

  const float *alpha = has_alpha ? opacities : NULL;
  g_autofree guint8 *cleaned = despeckle (device, indices, alpha, width, height, least_area),
                    *expected = despeckle (cpu, indices, alpha, width, height, least_area);
  g_autofree int *before = measure_islands (indices, opacities, SC_INKED_OPACITY, width, height),
                 *inked = measure_islands (cleaned, opacities, SC_INKED_OPACITY, width, height),
                 *visible = measure_islands (cleaned, opacities, 1, width, height);

  g_assert_cmpmem (cleaned, count, expected, count);
  for (int i = 0; i < count; i++)
    {
      g_assert_cmpint (MIN (inked[i], visible[i]), >=, least_area);
      if (opacities[i] == 0 || (before[i] >= least_area && before[i] < G_MAXINT))
        g_assert_cmpint (cleaned[i], ==, indices[i]);
    }
}

static void
test_no_speck_remains (ScDevice *device)
{
  static const int sizes[][2] = { { 1, 1 }, { 300, 1 }, { 1, 300 }, { 37, 129 }, { 61, 400 } };
  static const int areas[] = { 2, 3, 17, 300, 1000000 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (gsize j = 0; j < 2 * G_N_ELEMENTS (areas); j++)
      check_despeckle (device, rand, sizes[i][0], sizes[i][1], areas[j / 2], j % 2);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/palette/histogram-counts", test_histogram_counts);
  sc_test_add_on_devices ("/palette/nearest-against-brute-force", test_nearest_against_brute_force);
  sc_test_add_on_devices ("/palette/few-colors-come-back", test_few_colors_come_back);
  sc_test_add_on_devices ("/palette/narrow-images-reach-k", test_narrow_images_reach_k);
  sc_test_add_on_devices ("/palette/l1-takes-the-median", test_l1_takes_the_median);
  sc_test_add_on_devices ("/palette/runs-repeat-on-any-device", test_runs_repeat_on_any_device);
  sc_test_add_on_devices ("/palette/only-the-object-votes", test_only_the_object_votes);
  g_test_add_func ("/palette/recolorings-make-inks", test_recolorings_make_inks);
  sc_test_add_on_devices ("/palette/speck-goes-to-longest-border",
                          test_speck_goes_to_longest_border);
  sc_test_add_on_devices ("/palette/no-speck-remains", test_no_speck_remains);
  return g_test_run ();
}
