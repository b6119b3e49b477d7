#include "gpu/bm3d/bm3d.h"
#include "gpu/bm3d/group-math.h"
#include "gpu/bm3d/tables.h"
#include "tests/support/bm3d-reference.h"
#include "tests/support/noisy.h"
#include "tests/support/support.h"

#define SIGMA 20

/* In two calls, as the pacer would make them. */
static ScBuffer *
match (const ScBuffer *plane)
{
  ScDevice *device = plane->device;
  ScBuffer *matches = sc_buffer_new (device, sc_count_groups (plane->width),
                                     sc_count_groups (plane->height), 1, SC_ELEMENT (ScMatches));
  ScMatchJob job = { { plane->width, plane->height, 0, 1 }, plane->data, matches->data };

  device->backend->bm3d->match (device, &job);
  job.rows.first = 1;
  job.rows.end = matches->height;
  device->backend->bm3d->match (device, &job);
  return matches;
}

static void
check_group (const float *plane, int width, int height, int left, int top, const ScMatches *matches)
{
  gboolean is_chosen[SC_SEARCH_AREA] = { FALSE };
  double worst = 0;

  g_assert_cmpint (matches->place[0], ==, SC_OWN_PLACE);
  for (int i = 0; i < SC_GROUP_SIZE + SC_SEARCH_AREA; i++)
    {
      int place = i < SC_GROUP_SIZE ? matches->place[i] : i - SC_GROUP_SIZE;
      int x = left + place % 32 - 16, y = top + place / 32 - 16;
      gboolean is_candidate = sc_inside (x, y, width - 7, height - 7) && !is_chosen[place];

      g_assert_true (is_candidate || i >= SC_GROUP_SIZE);
      if (!is_candidate)
        continue;

      double distance = sc_reference_block_distance (plane, width, left, top, x, y);

      /* A rank keeps 13 bits of the distance. */
      g_assert_cmpfloat (distance, >=, worst * (1 - 2e-4));
      worst = i < SC_GROUP_SIZE ? distance : worst;
      is_chosen[place] = TRUE;
    }
}

static void
test_matches_are_the_nearest (ScDevice *device)
{
  static const int sizes[][2] = { { 12, 12 }, { 148, 20 }, { 24, 152 }, { 72, 52 } };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (ScBuffer) image =
          sc_test_noisy_tiles (device, sizes[i][0], sizes[i][1], 1, (ScTestNoise){ SIGMA });
      g_autoptr (ScBuffer) found = match (image);
      g_autofree float *plane = sc_buffer_download (image);
      g_autofree ScMatches *matches = sc_buffer_download (found);

      for (int group = 0; group < found->width * found->height; group++)
        check_group (plane, image->width, image->height, 4 * (group % found->width),
                     4 * (group / found->width), &matches[group]);
    }
}

static ScBuffer *
filter (const ScBuffer *noisy, const ScBuffer *pilot, const ScBuffer *matches)
{
  ScDevice *device = noisy->device;
  int width = noisy->width, height = noisy->height;
  g_autoptr (ScBuffer) removed =
      sc_buffer_new_zeroed (device, width, height, 1, SC_ELEMENT (int32_t));
  g_autoptr (ScBuffer) weights =
      sc_buffer_new_zeroed (device, width, height, 1, SC_ELEMENT (int32_t));
  ScBuffer *result = sc_buffer_new_like (noisy);
  ScNoiseProfile noise = sc_noise_profile_white (SIGMA);
  ScGroupTables tables;
  ScGroupFilterJob job = { { width, height, 0, matches->height },
                           sc_planes_of (noisy),
                           .matches = matches->data,
                           .removed = removed->data,
                           .weights = weights->data };

  sc_group_tables_init (&tables, job.units, &noise, 0, pilot != NULL);

  g_autoptr (ScBuffer) uploaded =
      sc_buffer_new_from_host (device, 1, 1, 1, SC_ELEMENT (ScGroupTables), &tables);

  job.tables = uploaded->data;
  if (pilot != NULL)
    job.pilot = sc_planes_of (pilot);
  device->backend->bm3d->filter (device, &job);
  device->backend->bm3d->subtract (device,
                                   &(ScSubtractJob){ width, height, job.units[0], noisy->data,
                                                     job.removed, job.weights, result->data });
  return result;
}

static ScBuffer *
filter_by_definition (const ScBuffer *image, const ScBuffer *first_pass, const ScBuffer *found)
{
  int width = image->width, pixels = width * image->height;
  g_autofree float *noisy = sc_buffer_download (image),
                   *pilot = first_pass != NULL ? sc_buffer_download (first_pass) : NULL;
  g_autofree double *removed = g_new0 (double, pixels), *weights = g_new0 (double, pixels);
  g_autofree ScMatches *matches = sc_buffer_download (found);

  for (int group = 0; group < found->width * found->height; group++)
    {
      ptrdiff_t corners[SC_GROUP_SIZE];

      for (int i = 0; i < SC_GROUP_SIZE; i++)
        corners[i] =
            sc_index (4 * (group % found->width) + matches[group].place[i] % 32 - 16,
                      4 * (group / found->width) + matches[group].place[i] / 32 - 16, width);
      sc_reference_filter_group (noisy, pilot, width, corners, SIGMA, removed, weights);
    }
  for (int i = 0; i < pixels; i++)
    noisy[i] -= (float) (removed[i] / weights[i]);
  return sc_buffer_new_from_host (image->device, width, image->height, 1, SC_ELEMENT (float),
                                  noisy);
}

static void
test_filter_against_reference (ScDevice *device)
{
  g_autoptr (ScBuffer) noisy = sc_test_noisy_tiles (device, 56, 28, 1, (ScTestNoise){ SIGMA });
  g_autoptr (ScBuffer) matches = match (noisy);
  g_autoptr (ScBuffer) first = filter (noisy, NULL, matches),
                       second = filter (noisy, first, matches);
  g_autoptr (ScBuffer) expected_first = filter_by_definition (noisy, NULL, matches);
  g_autoptr (ScBuffer) expected_second = filter_by_definition (noisy, first, matches);

  g_assert_cmpfloat (sc_test_psnr (first, noisy), <, 25);
  g_assert_cmpfloat (sc_test_psnr (first, expected_first), >, 70);
  g_assert_cmpfloat (sc_test_psnr (second, expected_second), >, 80);
}

static ScBuffer *
denoise (ScBuffer *image, float sigma)
{
  g_autoptr (ScBm3d) bm3d = sc_bm3d_new (image);
  ScNoiseProfile noise = sc_noise_profile_white (sigma);

  return sc_bm3d_run (bm3d, &noise, NULL);
}

static void
test_repeats_and_agrees (ScDevice *device)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (1);

  for (int channels = 1; channels <= 3; channels += 2)
    {
      g_autoptr (ScBuffer) clean =
          sc_test_noisy_tiles (device, 203, 141, channels, (ScTestNoise){ 0 });
      g_autoptr (ScBuffer) noisy =
          sc_test_noisy_tiles (device, 203, 141, channels, (ScTestNoise){ SIGMA });
      g_autoptr (ScBuffer) on_cpu =
          sc_test_noisy_tiles (cpu, 203, 141, channels, (ScTestNoise){ SIGMA });
      g_autoptr (ScBuffer) result = denoise (noisy, SIGMA), again = denoise (noisy, SIGMA),
                           expected = denoise (on_cpu, SIGMA);

      g_assert_true (sc_test_buffers_equal (result, again));
      g_assert_cmpfloat (sc_test_psnr (result, expected), >=,
                         sc_device_is_cpu (device) ? INFINITY : 60);
      g_assert_cmpfloat (sc_test_psnr (result, clean), >, sc_test_psnr (noisy, clean) + 13);
    }
}

static gboolean
count_down (double fraction, gpointer left)
{
  g_assert_true (fraction > 0 && fraction <= 1);
  return --*(int *) left > 0;
}

static void
test_earlier_runs_change_nothing (ScDevice *device)
{
  g_autoptr (ScBuffer) noisy = sc_test_noisy_tiles (device, 90, 70, 3, (ScTestNoise){ SIGMA });
  g_autoptr (ScBuffer) expected = denoise (noisy, SIGMA);
  ScNoiseProfile weak = sc_noise_profile_white (3), right = sc_noise_profile_white (SIGMA);

  /* Each of the nine passes asks the watch at least once. */
  for (int slices = 1; slices <= 9; slices++)
    {
      g_autoptr (ScBm3d) bm3d = sc_bm3d_new (noisy);

      g_assert_null (sc_bm3d_run (bm3d, &weak, &(ScWatch){ count_down, &(int){ slices } }));

      g_autoptr (ScBuffer) result = sc_bm3d_run (bm3d, &right, NULL);

      g_assert_true (sc_test_buffers_equal (result, expected));
    }
}

/* With a huge sigma everything but the mean is removed, which is the most that the sums must hold.
 */
static void
test_extreme_sigmas (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (ScBuffer) image = sc_test_random_planes (device, rand, 70, 50, 3);
  g_autoptr (ScBuffer) untouched = denoise (image, 0.001f);
  g_autoptr (ScBm3d) bm3d = sc_bm3d_new (image);
  ScNoiseProfile huge = sc_noise_profile_white (2550);

  huge.sigma_at_black = huge.sigma_at_white = 0;

  g_autoptr (ScBuffer) flat = sc_bm3d_run (bm3d, &huge, NULL);
  g_autofree float *values = sc_buffer_download (flat);

  g_assert_cmpfloat (sc_test_psnr (untouched, image), >, 90);
  for (gsize i = 0; i < flat->size / sizeof (float); i++)
    g_assert_cmpfloat_with_epsilon (values[i], 127.5, 15);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/bm3d/matches-are-the-nearest", test_matches_are_the_nearest);
  sc_test_add_on_devices ("/bm3d/filter-against-reference", test_filter_against_reference);
  sc_test_add_on_devices ("/bm3d/repeats-and-agrees", test_repeats_and_agrees);
  sc_test_add_on_devices ("/bm3d/earlier-runs-change-nothing", test_earlier_runs_change_nothing);
  sc_test_add_on_devices ("/bm3d/extreme-sigmas", test_extreme_sigmas);
  return g_test_run ();
}
