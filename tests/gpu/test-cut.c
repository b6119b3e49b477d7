#include "gpu/core/portable-math.h"
#include "gpu/cut/parts.h"
#include "tests/support/support.h"

static double
disc_overlap (const ScBuffer *mask)
{
  g_autofree guint8 *pixels = sc_buffer_download (mask);
  int both = 0, either = 0;

  for (int i = 0; i < mask->width * mask->height; i++)
    {
      gboolean in_disc =
          sc_test_in_disc (i % mask->width, i / mask->width, mask->width, mask->height);
      both += in_disc && pixels[i] == 255;
      either += in_disc || pixels[i] != 0;
    }
  return (double) both / either;
}

static void
test_portable_math (void)
{
  for (int i = 1; i < 4000; i++)
    {
      float x = (float) i / 100;
      g_assert_cmpfloat_with_epsilon (sc_exp_minus (x) / exp (-(double) x), 1, 1e-5);
      g_assert_cmpfloat_with_epsilon (sc_log (x * x * 1e-4f), log (x * x * 1e-4), 1e-5);
    }
}

static void
test_few_seeds (ScDevice *device)
{
  g_autoptr (ScDocument) both = sc_test_disc_document (301, 200);
  g_autoptr (ScDocument) blank = sc_document_new (both->image);
  g_autoptr (ScDocument) object_stroke =
      sc_test_add_stroke (blank, SC_SEED_OBJECT, (ScDab){ 140, 100, 5 }, (ScDab){ 160, 100, 5 });
  g_autoptr (ScDocument) background_pixel =
      sc_test_add_stroke (blank, SC_SEED_BACKGROUND, (ScDab){ 20, 20, 1 }, (ScDab){ 20, 20, 1 });
  g_autoptr (ScDocument) two_pixels = sc_test_add_stroke (
      background_pixel, SC_SEED_OBJECT, (ScDab){ 150, 100, 1 }, (ScDab){ 150, 100, 1 });
  ScDocument *enough[] = { both, object_stroke, two_pixels };

  for (gsize i = 0; i < G_N_ELEMENTS (enough); i++)
    {
      g_autoptr (ScResult) result = sc_test_run (device, enough[i]);
      g_assert_cmpfloat (disc_overlap (result->scene.mask), >, 0.99);
    }

  g_autoptr (ScResult) result = sc_test_run (device, background_pixel);
  g_assert_null (result->scene.mask);
  g_assert_nonnull (strstr (sc_result_explain_missing_cut (result), "no object stroke"));
}

static void
test_seeds_are_hard_on_flat_images (ScDevice *device)
{
  static const int sizes[][2] = { { 1, 1 }, { 1, 40 }, { 1100, 1 }, { 50, 40 } };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      int width = sizes[i][0], height = sizes[i][1];
      ScDab first = { 0, 0, 1 }, last = { width - 1, height - 1, 1 };
      g_autoptr (ScImage) image =
          sc_image_new (width, height, SC_SAMPLE_U8, 1, FALSE, g_malloc0 ((gsize) width * height));
      g_autoptr (ScDocument) blank = sc_document_new (image);
      g_autoptr (ScDocument) half = sc_test_add_stroke (blank, SC_SEED_BACKGROUND, last, last);
      g_autoptr (ScDocument) document = sc_test_add_stroke (half, SC_SEED_OBJECT, first, first);

      sc_document_set_param (document, SC_PARAM_SMOOTHNESS,
                             sc_param_spec (SC_PARAM_SMOOTHNESS)->max);
      g_autoptr (ScResult) result = sc_test_run (device, document);
      g_autofree guint8 *mask = sc_buffer_download (result->scene.mask);
      g_assert_cmpint (mask[0], ==, 255);
      g_assert_cmpint (mask[width * height - 1], ==, width * height == 1 ? 255 : 0);
    }
}

static void
test_graph_matches_cpu (ScDevice *gpu)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);
  g_autoptr (ScDocument) document = sc_test_disc_document (333, 701);
  g_autoptr (ScPipeline) on_cpu = sc_pipeline_new (cpu, NULL);
  g_autoptr (ScPipeline) on_gpu = sc_pipeline_new (gpu, NULL);
  g_autoptr (ScResult) expected = sc_pipeline_run (on_cpu, document, NULL, NULL, NULL);
  g_autoptr (ScResult) actual = sc_pipeline_run (on_gpu, document, NULL, NULL, NULL);

  g_assert_true (sc_test_buffers_equal (sc_pipeline_get_graph (on_cpu)->capacity,
                                        sc_pipeline_get_graph (on_gpu)->capacity));
  g_assert_true (sc_test_buffers_equal (sc_pipeline_get_graph (on_cpu)->terminal,
                                        sc_pipeline_get_graph (on_gpu)->terminal));
  g_assert_true (sc_test_buffers_equal (expected->scene.mask, actual->scene.mask));
}

static gboolean
touches_anchored (const ScPartsJob *job, const guint8 *anchored, int x, int y)
{
  for (int direction = 0; direction < SC_DIRECTIONS;
       direction += job->side == SC_SEED_OBJECT ? 1 : 2)
    {
      int to_x = x + sc_direction_x (direction), to_y = y + sc_direction_y (direction);
      if (sc_inside (to_x, to_y, job->width, job->height)
          && anchored[sc_index (to_x, to_y, job->width)])
        return TRUE;
    }
  return FALSE;
}

static void
flip_loose_slowly (const ScPartsJob *job)
{
  int count = job->width * job->height;
  g_autofree guint8 *anchored = g_malloc0 (count);

  for (gboolean grew = TRUE; grew;)
    {
      grew = FALSE;
      for (int i = 0; i < count; i++)
        if (!anchored[i] && job->mask[i] == sc_parts_value (job)
            && (sc_parts_is_anchor (job, i % job->width, i / job->width)
                || touches_anchored (job, anchored, i % job->width, i / job->width)))
          anchored[i] = grew = TRUE;
    }
  for (int i = 0; i < count; i++)
    job->mask[i] = anchored[i] ? sc_parts_value (job) : 255 - sc_parts_value (job);
}

static void
test_loose_parts (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int trial = 0; trial < 40; trial++)
    {
      int width = g_rand_int_range (rand, 1, 140), height = g_rand_int_range (rand, 1, 90),
          count = width * height;
      double density = g_rand_double_range (rand, 0.25, 0.6);
      g_autofree guint8 *mask = g_malloc (count);
      g_autofree guint8 *seeds = g_malloc (count);
      for (int i = 0; i < count; i++)
        {
          mask[i] = g_rand_double (rand) < density ? 255 : 0;
          seeds[i] = g_rand_int_range (rand, 0, 300) == 0 ? g_rand_int_range (rand, 1, 3) : 0;
        }

      ScSeed side = trial % 2 == 0 ? SC_SEED_OBJECT : SC_SEED_BACKGROUND;
      g_autoptr (ScBuffer) device_mask =
          sc_buffer_new_from_host (device, width, height, 1, SC_ELEMENT (uint8_t), mask);
      g_autoptr (ScBuffer) device_seeds =
          sc_buffer_new_from_host (device, width, height, 1, SC_ELEMENT (uint8_t), seeds);
      device->backend->parts->flip_loose (
          device, &(ScPartsJob){ width, height, side, device_seeds->data, device_mask->data });
      flip_loose_slowly (&(ScPartsJob){ width, height, side, seeds, mask });

      g_autofree guint8 *actual = sc_buffer_download (device_mask);
      g_assert_cmpmem (actual, count, mask, count);
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/cut/portable-math", test_portable_math);
  sc_test_add_on_devices ("/cut/few-seeds", test_few_seeds);
  sc_test_add_on_devices ("/cut/seeds-are-hard-on-flat-images", test_seeds_are_hard_on_flat_images);
  sc_test_add_on_devices ("/cut/loose-parts", test_loose_parts);
  sc_test_add_on_gpu ("/cut/graph-matches-cpu", test_graph_matches_cpu);
  return g_test_run ();
}
