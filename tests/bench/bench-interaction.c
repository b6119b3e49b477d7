/* Replays each subject's strokes, and slider drags, through the real worker and renderer. Times
 * run from an edit to the finished frame on the device. */

#include "tests/bench/bench.h"
#include "tests/bench/replay.h"

#define SLIDER_MOVES 20
#define VIEW_MOVES 60
#define CROWD 50
#define CROWD_GRID 10

typedef struct
{
  ScBench *bench;
  const char *photo;
  ScSession *session;
  gboolean on_cpu;
} Replay;

static void
replay_strokes (Replay *replay, const GPtrArray *strokes)
{
  g_autoptr (GArray) dabs = sc_bench_new_samples ();
  g_autoptr (GArray) releases = sc_bench_new_samples ();
  g_autoptr (ScFrame) shown = NULL;

  for (guint i = 0; i < strokes->len; i++)
    {
      sc_replay_draw (replay->session, strokes->pdata[i], dabs, &shown);

      gint64 start = g_get_monotonic_time ();

      sc_session_end_gesture (replay->session);
      if (replay->on_cpu)
        continue;
      sc_bench_add_sample (releases,
                           sc_replay_wait (replay->session, SC_GOAL_EXACT_CUT, start, &shown));
      sc_replay_settle (replay->session);
    }
  sc_bench_report (replay->bench, "dab to draft", replay->photo, dabs, 0);
  if (replay->on_cpu)
    return;

  sc_bench_report (replay->bench, "release to exact cut", replay->photo, releases, 0);
}

/* Moves from `from` up by the factor `span`, and back. */
static void
drag_slider (Replay *replay, ScParam param, double from, double span, ScGoal goal,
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
      sc_bench_add_sample (firsts,
                           sc_replay_wait (replay->session, SC_GOAL_ANY_FRAME, start, &shown));
      sc_bench_add_sample (lasts, sc_replay_wait (replay->session, goal, start, &shown));
      sc_replay_settle (replay->session);
    }
  sc_replay_check (replay->bench, replay->session, measure, replay->photo);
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
replay_photo (ScBench *bench, const char *photo, ScDocument *scribbled)
{
  gboolean on_cpu = sc_device_is_cpu (bench->device);
  g_autoptr (ScDocument) blank = sc_document_new (scribbled->image);
  g_autoptr (GPtrArray) strokes = sc_replay_trace_strokes (scribbled);
  g_autoptr (ScSession) session = sc_replay_new_session (bench, blank);
  Replay replay = { bench, photo, session, on_cpu };
  double fitted = MIN (1600.0 / blank->image->width, 1000.0 / blank->image->height);

  sc_session_open (session, blank);
  sc_replay_settle (session);
  replay_strokes (&replay, strokes);
  sc_replay_check (bench, session, "strokes", photo);
  if (on_cpu)
    return;

  sc_session_edit (session, scribbled);
  sc_replay_settle (session);
  drag_slider (&replay, SC_PARAM_SMOOTHNESS, 0.5, 6, SC_GOAL_EXACT_CUT, "Smoothness to exact cut",
               NULL);
  sc_session_set_param (session, SC_PARAM_SMOOTHNESS, 1);
  sc_session_set_param (session, SC_PARAM_DENOISE, TRUE);
  sc_session_set_param (session, SC_PARAM_COLORS, TRUE);
  sc_replay_settle (session);
  drag_slider (&replay, sc_param_find ("tv-lambda"), 0.05, 8, SC_GOAL_SETTLED,
               "lambda to end of chain", "lambda to first frame");
  pan_and_zoom (&replay, 2 * fitted);
}

void
sc_bench_interaction (ScBench *bench)
{
  sc_bench_on_subjects (bench, replay_photo);
}

/* Adds objects of a box and a dab each, in the cells of a grid that the scribbled object leaves
 * free. */
static void
add_crowd (ScBench *bench, ScDocument *scribbled, ScDocument *crowded)
{
  g_autoptr (ScResult) result = sc_test_run (bench->device, scribbled);
  int width = scribbled->image->width / CROWD_GRID, height = scribbled->image->height / CROWD_GRID;

  for (int cell = 0; cell < CROWD_GRID * CROWD_GRID && crowded->objects->len < CROWD - 1; cell++)
    {
      ScRect box = { cell % CROWD_GRID * width, cell / CROWD_GRID * height, width, height };
      g_autoptr (ScRegion) area = sc_region_new_rect (box);
      g_autoptr (ScRegion) taken =
          sc_region_intersect (area, sc_labels_at (result->labels, 0)->region);

      if (taken != NULL)
        continue;

      ScPrompts *prompts = sc_object_edit_prompts (sc_document_add_object (crowded, 0, NULL));
      prompts->box = box;
      sc_prompts_add_stroke (prompts, SC_SEED_OBJECT,
                             &(ScDab){ box.x + width / 2, box.y + height / 2, height / 4 }, 1);
    }
  sc_bench_check (bench, crowded->objects->len == CROWD - 1, "room for the objects", "");
}

static void
replay_new_object (ScBench *bench, const ScDocument *others, const GPtrArray *strokes)
{
  g_autoptr (ScDocument) document = sc_document_copy (others);
  g_autoptr (ScSession) session = sc_replay_new_session (bench, document);
  g_autofree char *subject = g_strdup_printf ("%u other objects", others->objects->len);
  g_autoptr (ScFrame) shown = NULL;
  gint64 start = g_get_monotonic_time ();

  sc_document_add_object (document, 0, NULL);
  sc_device_trim (bench->device);
  sc_take_peak_bytes ();
  sc_session_open (session, document);

  double milliseconds = sc_replay_wait (session, SC_GOAL_SETTLED, start, &shown);

  replay_strokes (&(Replay){ bench, subject, session }, strokes);
  sc_bench_report_memory (bench, "opening to settled frame", subject, document, milliseconds);
  sc_replay_check (bench, session, "strokes", subject);
}

/* On the CPU each of the others would first take seconds. */
void
sc_bench_objects (ScBench *bench)
{
  if (sc_bench_skips_on_cpu (bench, "objects"))
    return;

  g_autoptr (ScDocument) scribbled = sc_test_load_scribbled ("large", "dandelion.jpg");
  g_autoptr (ScDocument) blank = sc_document_new (scribbled->image);
  g_autoptr (ScDocument) crowded = sc_document_new (scribbled->image);
  g_autoptr (GPtrArray) strokes = sc_replay_trace_strokes (scribbled);

  add_crowd (bench, scribbled, crowded);
  replay_new_object (bench, blank, strokes);
  replay_new_object (bench, crowded, strokes);
}
