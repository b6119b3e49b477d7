/* The soft edge by itself, and following strokes through the real worker and renderer. */

#include "gpu/matte/matte.h"
#include "tests/bench/bench.h"
#include "tests/bench/replay.h"

#define WIDTH 4896
#define HEIGHT 3264
#define RADIUS 1000
#define HAIRS 2400
#define LONGEST_HAIR 200
#define BRUSHES_ACROSS_IMAGE 40

static int
count_runs (const ScBench *bench)
{
  return sc_device_is_cpu (bench->device) ? 2 : 20;
}

/* A ball with fur on its upper half, whose hairs have these lengths. */
static double
fur_alpha (const double *lengths, int x, int y)
{
  double height = hypot (x - WIDTH / 2.0, y - HEIGHT / 2.0) - RADIUS;

  if (height <= 0 || height >= LONGEST_HAIR || y >= HEIGHT / 2)
    return CLAMP (0.5 - height / 2, 0, 1);

  double hair = atan2 (HEIGHT / 2.0 - y, x - WIDTH / 2.0) / G_PI * (HAIRS - 1);
  return sqrt (fmax (1 - height / lengths[(int) hair], 0));
}

static ScDocument *
make_furry_document (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint8 *samples = g_malloc ((gsize) 3 * WIDTH * HEIGHT), *sample = samples;
  double lengths[HAIRS];

  for (int i = 0; i < HAIRS; i++)
    lengths[i] = LONGEST_HAIR * pow (g_rand_double_range (rand, 0.2, 1), 2);
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        float alpha = (float) fur_alpha (lengths, x, y),
              wave = 25 * sinf (0.011f * (float) x + 0.007f * (float) y);
        float fur[3] = { 205, 160 - wave / 2, 110 }, ground[3] = { 60, 115 + wave, 70 - wave };

        for (int c = 0; c < 3; c++)
          *sample++ = sc_to_byte (sc_mix (ground[c], fur[c], alpha)
                                  + (float) g_rand_int_range (rand, -3, 4));
      }

  g_autoptr (ScImage) image = sc_image_new (WIDTH, HEIGHT, SC_SAMPLE_U8, 3, FALSE, samples);
  g_autoptr (ScDocument) blank = sc_document_new (image);
  g_autoptr (ScDocument) stroked =
      sc_test_add_stroke (blank, SC_SEED_OBJECT, (ScDab){ WIDTH / 2 - RADIUS / 2, HEIGHT / 2, 30 },
                          (ScDab){ WIDTH / 2 + RADIUS / 2, HEIGHT / 2, 30 });
  return sc_test_add_stroke (stroked, SC_SEED_BACKGROUND, (ScDab){ 100, 100, 30 },
                             (ScDab){ WIDTH - 100, 100, 30 });
}

static void
time_alone (ScBench *bench, const ScResult *result, const char *subject)
{
  g_autoptr (GArray) samples = sc_bench_new_samples ();
  ScEdgeRequest request = { result->scene.source,
                            NULL,
                            result->scene.mask,
                            result->scene.seeds,
                            (int) result->params.value[SC_PARAM_EDGE_WIDTH],
                            .clean_fringe = TRUE };
  ScEdge edge = { 0 };

  for (int run = 0; run < count_runs (bench); run++)
    {
      gint64 start = g_get_monotonic_time ();

      sc_edge_refine (&request, NULL, &edge);
      sc_device_finish (bench->device, NULL);
      sc_bench_add_sample (samples, sc_bench_milliseconds_since (start));
    }
  sc_bench_check (bench, sc_test_buffers_equal (edge.matte, result->scene.matte), "soft edge",
                  subject);
  sc_bench_report (bench, "soft edge", subject, samples, 0);
  sc_edge_clear (&edge);
}

/* Dabs along the top of the object's outline. */
static GArray *
trace_outline (const ScResult *result, int count)
{
  GArray *dabs = g_array_new (FALSE, FALSE, sizeof (ScDab));
  g_autofree guint8 *mask = sc_buffer_download (result->scene.mask);
  ScRect bounds = sc_labels_at (result->labels, 0)->region->bounds;
  int width = result->scene.mask->width;

  for (int i = 1; mask != NULL && i <= count; i++)
    {
      ScDab dab = { bounds.x + i * bounds.width / (count + 1), bounds.y,
                    width / BRUSHES_ACROSS_IMAGE };

      while (dab.y + 1 < bounds.y + bounds.height && mask[sc_index (dab.x, dab.y, width)] == 0)
        dab.y++;
      g_array_append_val (dabs, dab);
    }
  return dabs;
}

static void
time_refine_stroke (ScBench *bench, ScSession *session, const GArray *dabs, const char *subject)
{
  g_autoptr (GArray) samples = sc_bench_new_samples ();
  g_autoptr (ScFrame) shown = NULL;

  for (guint i = 0; i < dabs->len; i++)
    {
      gint64 start = g_get_monotonic_time ();

      if (i == 0)
        sc_session_begin_edge_stroke (session, SC_SEED_OBJECT, g_array_index (dabs, ScDab, i));
      else
        sc_session_extend_stroke (session, g_array_index (dabs, ScDab, i));
      sc_bench_add_sample (samples, sc_replay_wait (session, SC_GOAL_SETTLED, start, &shown));
    }
  sc_session_end_gesture (session);
  sc_replay_check (bench, session, "Refine dab to soft edge", subject);
  sc_bench_report (bench, "Refine dab to soft edge", subject, samples, 0);
}

/* Each dab is a stroke of its own, which moves the cut. */
static void
time_object_strokes (ScBench *bench, ScSession *session, const GArray *dabs, const char *subject)
{
  g_autoptr (GArray) edges = sc_bench_new_samples ();
  g_autoptr (GArray) wholes = sc_bench_new_samples ();
  g_autoptr (ScFrame) shown = NULL;

  for (guint i = 0; i < dabs->len; i++)
    {
      sc_session_begin_stroke (session, SC_SEED_OBJECT, g_array_index (dabs, ScDab, i));
      sc_replay_wait (session, SC_GOAL_CURRENT_CUT, 0, &shown);

      gint64 start = g_get_monotonic_time ();
      sc_session_end_gesture (session);

      double to_cut = sc_replay_wait (session, SC_GOAL_EXACT_CUT, start, &shown);
      double to_edge = sc_replay_wait (session, SC_GOAL_SETTLED, start, &shown);
      sc_bench_add_sample (edges, to_edge - to_cut);
      sc_bench_add_sample (wholes, to_edge);
      sc_replay_settle (session);
    }
  sc_replay_check (bench, session, "release to soft edge", subject);
  sc_bench_report (bench, "exact cut to soft edge", subject, edges, 0);
  sc_bench_report (bench, "release to soft edge", subject, wholes, 0);
}

static void
time_document (ScBench *bench, ScDocument *document, const char *subject)
{
  g_autoptr (ScResult) result = sc_test_run (bench->device, document);
  g_autoptr (GArray) dabs = trace_outline (result, count_runs (bench));
  g_autoptr (ScSession) session = sc_replay_new_session (bench, document);

  time_alone (bench, result, subject);
  sc_session_open (session, document);
  sc_replay_settle (session);
  time_refine_stroke (bench, session, dabs, subject);
  sc_session_clear_edge_marks (session);
  sc_replay_settle (session);
  time_object_strokes (bench, session, dabs, subject);
}

void
sc_bench_edge (ScBench *bench)
{
  g_autoptr (ScDocument) furry = make_furry_document ();

  time_document (bench, furry, "fur, 16 MP");
  for (gsize i = 0; g_getenv ("SEEDCUT_DATA_DIR") != NULL && i < G_N_ELEMENTS (sc_large_photos);
       i++)
    {
      g_autoptr (ScDocument) photo = sc_test_load_scribbled ("large", sc_large_photos[i]);

      time_document (bench, photo, sc_large_photos[i]);
    }
}
