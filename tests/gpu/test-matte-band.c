/* Where the soft edge opens and where it stays shut, at the image's own size and at a reduced one.
 */

#include "gpu/cut/seeds.h"
#include "gpu/devices/devices.h"
#include "gpu/matte/matte.h"
#include "tests/support/support.h"

/* Scenes are laid out on this grid, and drawn at a whole zoom. The larger one gets reduced. */
#define WIDTH 421
#define HEIGHT 161
#define LARGE_ZOOM 3
#define REACH 70

/* A box with hard sides, and a veil that fades out from its right one. */
static const ScRect body = { 100, 60, 200, 70 }, veil = { 300, 60, 40, 70 };
static const ScRect left_side = { 80, 70, 40, 50 }, veil_middle = { 304, 75, 32, 40 };
static const ScRect stem = { 150, 15, 7, 45 }, stem_middle = { 152, 18, 3, 42 };

static const ScColor yellow = { { 220, 180, 40 } }, brown = { { 70, 40, 25 } },
                     blue = { { 50, 90, 160 } }, white = { { 255, 255, 255 } };

typedef struct
{
  int zoom, width, height, pixels;
  float *image, *truth;
  guint8 *cut, *seeds, *hints;
} Scene;

static void
scene_free (Scene *scene)
{
  g_free (scene->image);
  g_free (scene->truth);
  g_free (scene->cut);
  g_free (scene->seeds);
  g_free (scene->hints);
  g_free (scene);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scene, scene_free)

static gboolean
covers (const Scene *scene, ScRect area, int pixel)
{
  return sc_inside (pixel % scene->width / scene->zoom - area.x,
                    pixel / scene->width / scene->zoom - area.y, area.width, area.height);
}

/* The color's cover falls evenly from `left` to `right`. */
static void
paint (Scene *scene, ScRect area, ScColor color, float left, float right)
{
  for (int i = 0; i < scene->pixels; i++)
    if (covers (scene, area, i))
      {
        float along = ((float) (i % scene->width) + 0.5f) / (float) scene->zoom - (float) area.x;

        scene->truth[i] = sc_mix (left, right, along / (float) area.width);
        for (int c = 0; c < 3; c++)
          scene->image[c * scene->pixels + i] =
              sc_mix (scene->image[c * scene->pixels + i], color.v[c], scene->truth[i]);
      }
}

static void
mark (const Scene *scene, guint8 *plane, ScRect area, guint8 value)
{
  for (int i = 0; i < scene->pixels; i++)
    if (covers (scene, area, i))
      plane[i] = value;
}

/* The body alone, on a ground with waves of that height. */
static Scene *
scene_new (int zoom, ScColor ground, float waves)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  int pixels = WIDTH * HEIGHT * zoom * zoom;
  Scene *scene = g_new (Scene, 1);

  *scene = (Scene){ zoom,
                    WIDTH * zoom,
                    HEIGHT * zoom,
                    pixels,
                    g_new (float, (gsize) 3 * pixels),
                    g_new0 (float, pixels),
                    g_malloc0 (pixels),
                    g_malloc0 (pixels),
                    g_malloc0 (pixels) };
  for (int i = 0; i < pixels; i++)
    {
      int x = i % scene->width, y = i / scene->width;

      for (int c = 0; c < 3; c++)
        scene->image[c * pixels + i] =
            ground.v[c] + waves * sinf ((float) (x + 2 * y) / (float) (20 * zoom) + (float) c)
            - (float) g_rand_int_range (rand, 0, 3);
    }
  paint (scene, body, yellow, 1, 1);
  mark (scene, scene->cut, body, 255);
  return scene;
}

static Scene *
veiled_scene_new (int zoom)
{
  Scene *scene = scene_new (zoom, blue, 15);

  paint (scene, veil, yellow, 1, 0);
  mark (scene, scene->cut, (ScRect){ veil.x, veil.y, veil.width / 2, veil.height }, 255);
  return scene;
}

static ScBuffer *
upload_bytes (ScDevice *device, const Scene *scene, const guint8 *plane)
{
  return sc_buffer_new_from_host (device, scene->width, scene->height, 1, SC_ELEMENT (uint8_t),
                                  plane);
}

static ScEdge
refine (ScDevice *device, const Scene *scene, int width, gboolean invert)
{
  g_autoptr (ScBuffer) image = sc_buffer_new_from_host (device, scene->width, scene->height, 3,
                                                        SC_ELEMENT (float), scene->image);
  g_autoptr (ScBuffer) cut = upload_bytes (device, scene, scene->cut);
  g_autoptr (ScBuffer) seeds = upload_bytes (device, scene, scene->seeds);
  g_autoptr (ScBuffer) hints = upload_bytes (device, scene, scene->hints);
  ScEdgeRequest request = {
    image, NULL, cut, seeds, width * scene->zoom, .invert = invert, .clean_fringe = TRUE
  };
  ScEdge edge = { 0 };

  for (int i = 0; i < scene->pixels; i++)
    if (scene->hints[i] != SC_SEED_NONE)
      request.hints = hints;
  g_assert_true (sc_edge_refine (&request, NULL, &edge));
  return edge;
}

static float *
solve (ScDevice *device, const Scene *scene, int width)
{
  ScEdge edge = refine (device, scene, width, FALSE);
  float *matte = sc_buffer_download (edge.matte);

  sc_edge_clear (&edge);
  return matte;
}

static double
mean_error (const Scene *scene, const float *matte, ScRect area)
{
  double sum = 0;

  for (int i = 0; i < scene->pixels; i++)
    sum += covers (scene, area, i) ? fabsf (matte[i] / 255 - scene->truth[i]) : 0;
  return sum / (area.width * area.height * scene->zoom * scene->zoom);
}

/* How many pixels differ from the cut. */
static int
count_changed (const Scene *scene, const float *matte, ScRect area)
{
  int count = 0;

  for (int i = 0; i < scene->pixels; i++)
    count += covers (scene, area, i) && matte[i] != (float) scene->cut[i];
  return count;
}

static void
test_local_width (ScDevice *device)
{
  for (int zoom = 1; zoom <= LARGE_ZOOM; zoom += LARGE_ZOOM - 1)
    {
      g_autoptr (Scene) scene = veiled_scene_new (zoom);
      g_autofree float *matte = solve (device, scene, REACH);

      /* The hard cut is off by 0.3 in the veil. */
      g_assert_cmpfloat (mean_error (scene, matte, veil_middle), <, 0.1);
      g_assert_cmpfloat (mean_error (scene, matte, left_side), <, 0.002);
    }
}

static void
test_width_is_a_limit (ScDevice *device)
{
  static const int widths[] = { 1, 2, 5, 12, 30 };

  for (int zoom = 1; zoom <= LARGE_ZOOM; zoom += LARGE_ZOOM - 1)
    {
      g_autoptr (Scene) scene = scene_new (zoom, blue, 15);

      paint (scene, (ScRect){ veil.x, veil.y, 100, veil.height }, yellow, 0.7f, 0);
      for (gsize i = 0; i < G_N_ELEMENTS (widths); i++)
        {
          g_autofree float *matte = solve (device, scene, widths[i]);

          g_assert_cmpint (count_changed (scene, matte, (ScRect){ veil.x, 0, widths[i], HEIGHT }),
                           >, 0);
          g_assert_cmpint (
              count_changed (scene, matte, (ScRect){ veil.x + widths[i], 0, WIDTH, HEIGHT }), ==,
              0);
        }
    }
}

static void
test_marks (ScDevice *device)
{
  const ScRect wisp = { 20, 30, 30, 20 }, kept = { 290, 70, 60, 10 },
               stroked = { 290, 110, 60, 10 };

  for (int zoom = 1; zoom <= LARGE_ZOOM; zoom += LARGE_ZOOM - 1)
    {
      g_autoptr (Scene) scene = veiled_scene_new (zoom);

      paint (scene, wisp, yellow, 0.6f, 0.6f);
      mark (scene, scene->seeds, (ScRect){ 0, 0, 70, 70 }, SC_SEED_BACKGROUND);
      mark (scene, scene->seeds, stroked, SC_SEED_OBJECT);
      mark (scene, scene->hints, (ScRect){ 10, 20, 50, 40 }, SC_SEED_OBJECT);
      mark (scene, scene->hints, kept, SC_SEED_BACKGROUND);

      g_autofree float *matte = solve (device, scene, 20);
      g_assert_cmpfloat (mean_error (scene, matte, wisp), <, 0.15);
      g_assert_cmpint (count_changed (scene, matte, kept), ==, 0);
      g_assert_cmpint (count_changed (scene, matte, stroked), ==, 0);
      g_assert_cmpint (count_changed (scene, matte, (ScRect){ 300, 85, 40, 20 }), >, 0);
    }
}

/* It has the ground's color, so only the cut knows of it. */
static void
test_thin_part_of_the_cut (ScDevice *device)
{
  for (int zoom = 1; zoom <= LARGE_ZOOM; zoom += LARGE_ZOOM - 1)
    {
      g_autoptr (Scene) scene = scene_new (zoom, blue, 15);
      int x = stem.x * zoom;

      for (int y = stem.y * zoom; y < body.y * zoom; y++)
        scene->cut[sc_index (x, y, scene->width)] = 255;

      g_autofree float *matte = solve (device, scene, REACH);
      for (int y = stem.y * zoom; y < (body.y - 4) * zoom; y++)
        g_assert_cmpfloat (matte[sc_index (x, y, scene->width)], >, 127);
    }
}

static void
test_stem (ScDevice *device)
{
  for (int zoom = 1; zoom <= LARGE_ZOOM; zoom += LARGE_ZOOM - 1)
    {
      g_autoptr (Scene) scene = scene_new (zoom, white, 0);

      paint (scene, stem, brown, 1, 1);

      ScEdge inverted = refine (device, scene, REACH, TRUE);
      g_autofree float *matte = solve (device, scene, REACH),
                       *rest = sc_buffer_download (inverted.matte);

      g_assert_cmpfloat (mean_error (scene, matte, stem_middle), <, 0.02);
      g_assert_cmpfloat (mean_error (scene, rest, stem_middle), >, 0.98);
      sc_edge_clear (&inverted);
    }
}

static void
assert_left_out (ScDevice *device, const Scene *scene, int width, ScRect area)
{
  g_autofree float *matte = solve (device, scene, width);

  g_assert_cmpfloat (mean_error (scene, matte, area), >, 0.9);
}

static void
test_what_is_no_stem (ScDevice *device)
{
  const ScRect tip = { stem.x, stem.y, stem.width, 15 }, shadow = { 110, 130, 180, 14 };
  g_autoptr (Scene) scene = scene_new (1, white, 0);
  g_autoptr (Scene) busy = scene_new (1, blue, 40);

  paint (busy, stem, white, 1, 1);
  assert_left_out (device, busy, REACH, tip);

  paint (scene, shadow, brown, 1, 1);
  assert_left_out (device, scene, REACH, (ScRect){ shadow.x, shadow.y + 4, shadow.width, 10 });

  paint (scene, stem, brown, 1, 1);
  assert_left_out (device, scene, stem.height / 2, tip);

  mark (scene, scene->seeds, (ScRect){ stem.x, 35, stem.width, 2 }, SC_SEED_BACKGROUND);
  assert_left_out (device, scene, REACH, tip);

  /* A string that leaves the picture. */
  memset (scene->seeds, 0, scene->pixels);
  paint (scene, (ScRect){ stem.x, 0, stem.width, stem.y }, brown, 1, 1);
  assert_left_out (device, scene, REACH, tip);
}

static void
test_odd_sizes (ScDevice *device)
{
  static const int sizes[][2] = {
    { 1, 1 }, { 2, 1 }, { 1, 9 }, { 5, 3 }, { 1301, 1 }, { 3, 2501 }
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      int width = sizes[i][0], height = sizes[i][1], pixels = width * height;
      g_autofree guint8 *sides = g_malloc0 (pixels);
      g_autofree float *opacity = g_new (float, pixels);

      memset (sides, 255, (pixels + 1) / 2);
      for (int pixel = 0; pixel < pixels; pixel++)
        opacity[pixel] = pixel % 7 == 3 ? 0 : 255;

      g_autoptr (ScBuffer) image =
          sc_test_random_planes (device, rand, width, height, i % 2 == 0 ? 3 : 1);
      g_autoptr (ScBuffer) alpha =
          sc_buffer_new_from_host (device, width, height, 1, SC_ELEMENT (float), opacity);
      g_autoptr (ScBuffer) cut =
          sc_buffer_new_from_host (device, width, height, 1, SC_ELEMENT (uint8_t), sides);
      ScEdge edge = { 0 };

      g_assert_true (sc_edge_refine (
          &(ScEdgeRequest){ image, alpha, cut, .width = SC_MAX_EDGE_WIDTH, .clean_fringe = TRUE },
          NULL, &edge));

      g_autofree float *matte = sc_buffer_download (edge.matte),
                       *colors = sc_buffer_download (edge.colors);
      for (int pixel = 0; pixel < pixels; pixel++)
        g_assert_true (matte[pixel] >= 0 && matte[pixel] <= opacity[pixel] && colors[pixel] >= 0
                       && colors[pixel] <= 255);
      g_assert_cmpfloat (matte[0], >, 0);
      sc_edge_clear (&edge);
    }
}

/* The band is listed in another order on each of them. */
static void
test_same_as_one_thread (ScDevice *device)
{
  g_autoptr (ScDevice) single = sc_device_open_cpu (1);

  for (int variant = 0; variant < 4; variant++)
    {
      int zoom = variant % 2 == 0 ? 1 : LARGE_ZOOM;
      g_autoptr (Scene) scene = variant < 2 ? veiled_scene_new (zoom) : scene_new (zoom, white, 0);

      paint (scene, stem, brown, 1, 1);
      mark (scene, scene->hints, left_side, SC_SEED_OBJECT);

      ScEdge edge = refine (device, scene, REACH, FALSE),
             expected = refine (single, scene, REACH, FALSE);
      g_assert_true (sc_test_buffers_equal (edge.matte, expected.matte));
      g_assert_true (sc_test_buffers_equal (edge.colors, expected.colors));
      sc_edge_clear (&edge);
      sc_edge_clear (&expected);
    }
}

static void
test_refine_stroke_is_live (ScDevice *device)
{
  g_autoptr (ScDocument) document = sc_test_disc_document (200, 150);
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);
  g_autoptr (ScResult) last = sc_pipeline_run (pipeline, document, NULL, &sc_test_audience, NULL);
  ScAudience drawing = sc_test_audience;

  drawing.keep_guide = TRUE;
  for (int dab = 0; dab < 3; dab++)
    {
      g_autoptr (ScDocument) edited = sc_document_copy (last->document);

      sc_prompts_add_stroke (sc_document_edit_edge_marks (edited),
                             dab < 2 ? SC_SEED_OBJECT : SC_SEED_BACKGROUND,
                             &(ScDab){ 85 + 15 * dab, 32, 12 }, 1);

      g_autoptr (ScResult) live = sc_pipeline_run (pipeline, edited, NULL, &drawing, NULL);
      g_autoptr (ScResult) cold = sc_test_run (device, edited);

      g_assert_false (live->draft);
      g_assert_false (sc_test_buffers_equal (live->scene.matte, last->scene.matte));
      g_assert_true (sc_test_scenes_equal (&live->scene, &cold->scene));
      sc_result_unref (last);
      last = g_steal_pointer (&live);
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/matte-band/local-width", test_local_width);
  sc_test_add_on_devices ("/matte-band/width-is-a-limit", test_width_is_a_limit);
  sc_test_add_on_devices ("/matte-band/marks", test_marks);
  sc_test_add_on_devices ("/matte-band/thin-part-of-the-cut", test_thin_part_of_the_cut);
  sc_test_add_on_devices ("/matte-band/stem", test_stem);
  sc_test_add_on_devices ("/matte-band/what-is-no-stem", test_what_is_no_stem);
  sc_test_add_on_devices ("/matte-band/odd-sizes", test_odd_sizes);
  sc_test_add_on_devices ("/matte-band/same-as-one-thread", test_same_as_one_thread);
  sc_test_add_on_devices ("/matte-band/refine-stroke-is-live", test_refine_stroke_is_live);
  return g_test_run ();
}
