/* Replays each large photo's strokes, and slider drags, through the real worker and renderer. Times
 * run from an edit to the finished frame on the device. */

#include "tests/bench/bench.h"

#define CELLS_ACROSS 110
#define DAB_INTERVAL_US (G_USEC_PER_SEC / 60)
#define SLIDER_MOVES 20
#define VIEW_MOVES 60

typedef struct
{
  ScBench *bench;
  const char *photo;
  ScSession *session;
  gboolean on_cpu;
} Replay;

typedef enum
{
  ANY_FRAME,
  CURRENT_CUT,
  EXACT_CUT,
  SETTLED
} Goal;

static gboolean
reaches (const ScFrame *frame, Goal goal)
{
  return goal == ANY_FRAME || !frame->draft || (goal == CURRENT_CUT && frame->cut_is_current)
         || (goal == EXACT_CUT && frame->cut_is_exact);
}

/* Returns the milliseconds from `start` to the newest document's first frame that meets the goal.
 */
static double
wait_for (Replay *replay, Goal goal, gint64 start, ScFrame **shown)
{
  const ScDocument *document = sc_session_get_document (replay->session);

  while (*shown == NULL || (*shown)->document != document || !reaches (*shown, goal))
    {
      ScFrame *frame = sc_renderer_take_frame (sc_session_get_renderer (replay->session));

      if (frame == NULL)
        g_main_context_iteration (NULL, TRUE);
      else
        {
          g_clear_pointer (shown, sc_frame_free);
          *shown = frame;
        }
    }
  return sc_bench_milliseconds_since (start);
}

static void
settle (Replay *replay)
{
  while (!sc_session_get_status (replay->session)->settled)
    g_main_context_iteration (NULL, TRUE);
}

static gboolean
find_painted_near (const guint8 *seeds, const ScImage *image, int cell, ScSeed label, ScDab *dab)
{
  for (int reach = 1; reach <= 3; reach++)
    for (int y = dab->y - reach * cell; y <= dab->y + reach * cell; y += cell)
      for (int x = dab->x - reach * cell; x <= dab->x + reach * cell; x += cell)
        if (sc_inside (x, y, image->width, image->height)
            && seeds[sc_index (x, y, image->width)] == label)
          {
            *dab = (ScDab){ x, y, dab->diameter };
            return TRUE;
          }
  return FALSE;
}

/* Walks along the painted cells of a coarse grid, as a hand would have. */
static void
trace_strokes (const ScDocument *document, ScSeed label, GPtrArray *strokes)
{
  const ScImage *image = document->image;
  g_autofree guint8 *seeds = g_memdup2 (g_bytes_get_data (document->base_seeds, NULL),
                                        g_bytes_get_size (document->base_seeds));
  int cell = MAX (image->width, image->height) / CELLS_ACROSS;

  for (int y = 0; y < image->height; y += cell)
    for (int x = 0; x < image->width; x += cell)
      {
        g_autoptr (GArray) dabs = g_array_new (FALSE, FALSE, sizeof (ScDab));
        ScDab dab = { x, y, 3 * cell / 2 };

        for (gboolean more = seeds[sc_index (x, y, image->width)] == label; more;
             more = find_painted_near (seeds, image, cell, label, &dab))
          {
            g_autoptr (ScStroke) eraser =
                sc_stroke_new (NULL, SC_SEED_NONE, &(ScDab){ dab.x, dab.y, 3 * cell }, 1);

            g_array_append_val (dabs, dab);
            sc_stroke_paint (eraser, 0, seeds, image->width, image->height);
          }
        if (dabs->len > 2)
          g_ptr_array_add (
              strokes, sc_stroke_new (NULL, label, (const ScDab *) dabs->data, (int) dabs->len));
      }
}

/* Corrections that flip large regions: each label's longest stroke again, as the other label. */
static void
add_corrections (GPtrArray *strokes)
{
  const ScStroke *longest[3] = { NULL };

  for (guint i = 0; i < strokes->len; i++)
    {
      const ScStroke *stroke = strokes->pdata[i];

      if (longest[stroke->label] == NULL || stroke->n_dabs > longest[stroke->label]->n_dabs)
        longest[stroke->label] = stroke;
    }
  for (ScSeed label = SC_SEED_OBJECT; label <= SC_SEED_BACKGROUND; label++)
    if (longest[label] != NULL)
      g_ptr_array_add (strokes, sc_stroke_new (NULL, SC_SEED_OBJECT + SC_SEED_BACKGROUND - label,
                                               longest[label]->dabs, longest[label]->n_dabs));
}

static void
check_against_cold_run (Replay *replay, const char *measure)
{
  settle (replay);

  const ScScene *settled = &sc_session_get_result (replay->session)->scene;
  g_autoptr (ScResult) cold =
      sc_test_run (replay->bench->device, sc_session_get_document (replay->session));

  sc_bench_check (replay->bench,
                  sc_test_buffers_equal (settled->mask, cold->scene.mask)
                      && sc_test_buffers_equal (settled->picture, cold->scene.picture),
                  measure, replay->photo);
}

static void
replay_strokes (Replay *replay, const GPtrArray *strokes)
{
  g_autoptr (GArray) dabs = sc_bench_new_samples ();
  g_autoptr (GArray) releases = sc_bench_new_samples ();
  g_autoptr (ScFrame) shown = NULL;

  for (guint i = 0; i < strokes->len; i++)
    {
      const ScStroke *stroke = strokes->pdata[i];

      for (int dab = 0; dab < stroke->n_dabs; dab++)
        {
          gint64 start = g_get_monotonic_time ();

          if (dab == 0)
            sc_session_begin_stroke (replay->session, stroke->label, stroke->dabs[0]);
          else
            sc_session_extend_stroke (replay->session, stroke->dabs[dab]);
          sc_bench_add_sample (dabs, wait_for (replay, CURRENT_CUT, start, &shown));

          gint64 rest = start + DAB_INTERVAL_US - g_get_monotonic_time ();

          g_usleep (MAX (rest, 0));
        }

      gint64 start = g_get_monotonic_time ();

      sc_session_end_gesture (replay->session);
      if (replay->on_cpu)
        continue;
      sc_bench_add_sample (releases, wait_for (replay, EXACT_CUT, start, &shown));
      settle (replay);
    }
  sc_bench_report (replay->bench, replay->on_cpu ? "dab to draft" : "dab to cut", replay->photo,
                   dabs, 0);
  if (replay->on_cpu)
    return;
  check_against_cold_run (replay, "strokes");
  sc_bench_report (replay->bench, "release to exact cut", replay->photo, releases, 0);
}

/* Moves from `from` up by the factor `span`, and back. */
static void
drag_slider (Replay *replay, ScParam param, double from, double span, Goal goal,
             const char *measure, const char *first_measure)
{
  g_autoptr (GArray) firsts = sc_bench_new_samples ();
  g_autoptr (GArray) lasts = sc_bench_new_samples ();
  g_autoptr (ScFrame) shown = NULL;

  for (int move = 1; move <= SLIDER_MOVES; move++)
    {
      gint64 start = g_get_monotonic_time ();

      sc_session_set_param (replay->session, param,
                            from * pow (span, 1 - fabs (1 - 2.0 * move / SLIDER_MOVES)));
      sc_bench_add_sample (firsts, wait_for (replay, ANY_FRAME, start, &shown));
      sc_bench_add_sample (lasts, wait_for (replay, goal, start, &shown));
      settle (replay);
    }
  check_against_cold_run (replay, measure);
  if (first_measure != NULL)
    sc_bench_report (replay->bench, first_measure, replay->photo, firsts, 0);
  sc_bench_report (replay->bench, measure, replay->photo, lasts, 0);
}

static void
pan_and_zoom (Replay *replay, double fitted)
{
  ScRenderer *renderer = sc_session_get_renderer (replay->session);
  g_autoptr (GArray) samples = sc_bench_new_samples ();

  for (int move = 0; move < VIEW_MOVES; move++)
    {
      ScViewSettings settings = { { 3840, 2160, -7 * move - 1, -5 * move,
                                    fitted * pow (1.05, move - 10), 1 } };
      gint64 start = g_get_monotonic_time ();

      sc_renderer_set_settings (renderer, &settings);
      for (gboolean arrived = FALSE; !arrived;)
        {
          g_main_context_iteration (NULL, TRUE);

          g_autoptr (ScFrame) frame = sc_renderer_take_frame (renderer);

          arrived = frame != NULL && frame->settings.viewport.left == settings.viewport.left;
        }
      sc_bench_add_sample (samples, sc_bench_milliseconds_since (start));
    }
  sc_bench_report (replay->bench, "pan and zoom, 3840x2160", replay->photo, samples, 0);
}

static void
replay_photo (ScBench *bench, const char *photo)
{
  gboolean on_cpu = sc_device_is_cpu (bench->device);
  g_autoptr (ScSession) session = sc_session_new (on_cpu ? SC_DEVICE_CPU : SC_DEVICE_CUDA);
  g_autoptr (ScDocument) scribbled = sc_test_load_scribbled ("large", photo);
  g_autoptr (ScDocument) blank = sc_document_new (scribbled->image);
  g_autoptr (GPtrArray) strokes = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_stroke_unref);
  Replay replay = { bench, photo, session, on_cpu };
  double fitted = MIN (1600.0 / blank->image->width, 1000.0 / blank->image->height);

  trace_strokes (scribbled, SC_SEED_OBJECT, strokes);
  trace_strokes (scribbled, SC_SEED_BACKGROUND, strokes);
  add_corrections (strokes);

  sc_renderer_set_settings (sc_session_get_renderer (session),
                            &(ScViewSettings){ { 1600, 1000, 0, 0, fitted, 1 } });
  sc_session_open (session, blank);
  settle (&replay);
  replay_strokes (&replay, strokes);
  if (on_cpu)
    return;

  sc_session_edit (session, scribbled);
  settle (&replay);
  drag_slider (&replay, SC_PARAM_SMOOTHNESS, 0.5, 6, EXACT_CUT, "Smoothness to exact cut", NULL);
  sc_session_set_param (session, SC_PARAM_SMOOTHNESS, 1);
  sc_session_set_param (session, SC_PARAM_DENOISE, TRUE);
  sc_session_set_param (session, SC_PARAM_COLORS, TRUE);
  settle (&replay);
  drag_slider (&replay, SC_PARAM_TV_LAMBDA, 0.05, 8, SETTLED, "lambda to end of chain",
               "lambda to first frame");
  pan_and_zoom (&replay, 2 * fitted);
}

void
sc_bench_interaction (ScBench *bench)
{
  for (gsize i = 0; i < G_N_ELEMENTS (sc_large_photos); i++)
    replay_photo (bench, sc_large_photos[i]);
}

/* The peak of the worker and the view together, with every stage on, over some edits. */
void
sc_bench_memory (ScBench *bench)
{
  static const int sizes[][2] = { { 4000, 3000 }, { 6000, 4000 }, { 12650, 9490 } };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (ScSession) session =
          sc_session_new (sc_device_is_cpu (bench->device) ? SC_DEVICE_CPU : SC_DEVICE_CUDA);
      g_autoptr (ScDocument) document = sc_test_disc_document (sizes[i][0], sizes[i][1]);
      g_autoptr (ScFrame) shown = NULL;
      double pixels = (double) sizes[i][0] * sizes[i][1];
      g_autofree char *subject = g_strdup_printf ("%.0f MP", pixels / 1e6);
      Replay replay = { bench, subject, session };

      document->params.value[SC_PARAM_DENOISE] = document->params.value[SC_PARAM_COLORS] = TRUE;
      sc_renderer_set_settings (sc_session_get_renderer (session),
                                &(ScViewSettings){ { 1600, 1000, 0, 0, 1000.0 / sizes[i][1], 1 } });
      sc_buffer_trim_cache (bench->device);
      sc_buffer_take_peak_bytes ();

      gint64 start = g_get_monotonic_time ();

      sc_session_open (session, document);

      double milliseconds = wait_for (&replay, SETTLED, start, &shown);

      for (int edit = 1; edit <= 6; edit++)
        {
          sc_session_set_param (
              session,
              (const ScParam[]){ SC_PARAM_K, SC_PARAM_TV_LAMBDA, SC_PARAM_SMOOTHNESS }[edit % 3],
              edit % 3 == 0 ? 10 + edit : 0.1 * edit);
          wait_for (&replay, SETTLED, start, &shown);
        }
      settle (&replay);
      sc_bench_check (bench, sc_session_get_result (session)->palette.count == 16, "whole chain",
                      subject);
      sc_bench_report_memory (bench, subject, (double) sc_buffer_take_peak_bytes () / pixels,
                              milliseconds);
    }
}
