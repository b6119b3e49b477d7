/* Hovering, clicking and correcting with the learned guide on the largest photo, through the real
 * threads. A click comes without a hover before it, so its time includes the decoder's. */

#include "app/chain/hover.h"
#include "app/workspace/tool.h"
#include "tests/bench/bench.h"
#include "tests/bench/replay.h"

#define PHOTO "dandelion.jpg"
#define COLUMNS 10
#define ROWS 6
#define PLACES (COLUMNS * ROWS)
#define CORRECTION_DIAMETER 60
#define BACKDROP_SHARE 0.4

static ScDab
place (ScSession *session, int number)
{
  ScRect bounds = sc_document_bounds (sc_session_get_document (session));

  return (ScDab){ (2 * (number % COLUMNS) + 1) * bounds.width / (2 * COLUMNS),
                  (2 * (number / COLUMNS) + 1) * bounds.height / (2 * ROWS), 1 };
}

static void
report_with_first (ScBench *bench, const char *measure, GArray *samples)
{
  g_autoptr (GArray) first = sc_bench_new_samples ();

  sc_bench_add_sample (first, g_array_index (samples, double, 0));
  sc_bench_report (bench, measure, PHOTO, samples, 0);
  sc_bench_report (bench, measure, "the first", first, 0);
}

static void
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
time_hovers (ScBench *bench, ScSession *session)
{
  g_autoptr (GArray) samples = sc_bench_new_samples ();
  gboolean arrived = FALSE;
  ScHover *hover =
      sc_hover_new (sc_runner_get_embedder (sc_session_get_runner (session)), raise_flag, &arrived);

  for (int i = 0; i < PLACES; i++)
    {
      ScDab dab = place (session, i);
      gint64 start = g_get_monotonic_time ();

      sc_hover_ask (hover, sc_session_get_result (session), dab.x, dab.y);
      arrived = FALSE;
      while (!arrived)
        g_main_context_iteration (NULL, TRUE);

      g_autoptr (GBytes) preview = sc_hover_take_preview (hover);

      sc_bench_add_sample (samples, sc_bench_milliseconds_since (start));
      sc_bench_check (bench, preview != NULL, "hover", PHOTO);
    }
  sc_hover_free (hover);
  report_with_first (bench, "hover to preview", samples);
}

static void
check_labels (ScBench *bench, ScSession *session)
{
  const ScResult *settled = sc_session_get_result (session);
  g_autoptr (ScResult) cold = sc_test_run (bench->device, settled->document);

  sc_bench_check (bench, sc_labels_equal (settled->labels, cold->labels), "labels", PHOTO);
}

/* On the CPU the draft is enough. */
static double
await_outline (ScBench *bench, ScSession *session, gint64 start)
{
  gboolean on_cpu = sc_device_is_cpu (bench->device);
  g_autoptr (ScFrame) shown = NULL;
  double milliseconds =
      sc_replay_wait (session, on_cpu ? SC_GOAL_CURRENT_CUT : SC_GOAL_EXACT_CUT, start, &shown);
  ScDocument *document = sc_session_get_document (session);

  sc_bench_check (bench, !sc_document_lacks_advice (document), "advice", PHOTO);
  if (!on_cpu)
    sc_replay_settle (session);
  return milliseconds;
}

static double
click (ScBench *bench, ScTool *tool, ScDab dab)
{
  gint64 start = g_get_monotonic_time ();

  sc_tool_press (tool, dab, SC_PRESS_PLAIN);
  sc_tool_lift (tool);
  return await_outline (bench, tool->session, start);
}

static gboolean
has_taken_backdrop (ScSession *session)
{
  const ScLabels *labels = sc_session_get_result (session)->labels;

  return (double) sc_labels_at (labels, 0)->region->area
         > BACKDROP_SHARE * labels->width * labels->height;
}

/* Each click is undone, and before that corrected by an object dab at the next place. */
static void
time_lone_clicks (ScBench *bench, ScTool *tool)
{
  gboolean on_cpu = sc_device_is_cpu (bench->device);
  g_autoptr (GArray) clicks = sc_bench_new_samples ();
  g_autoptr (GArray) on_things = sc_bench_new_samples ();
  g_autoptr (GArray) on_backdrop = sc_bench_new_samples ();
  g_autoptr (GArray) corrections = sc_bench_new_samples ();

  for (int i = 0; i < PLACES; i++)
    {
      ScDab next = place (tool->session, (i + 1) % PLACES);

      next.diameter = CORRECTION_DIAMETER;
      sc_bench_add_sample (clicks, click (bench, tool, place (tool->session, i)));
      if (!on_cpu)
        sc_bench_add_sample (has_taken_backdrop (tool->session) ? on_backdrop : on_things,
                             g_array_index (clicks, double, i));

      gint64 start = g_get_monotonic_time ();

      sc_session_add_dab (tool->session, SC_SEED_OBJECT, next);
      sc_bench_add_sample (corrections, await_outline (bench, tool->session, start));
      if (!on_cpu && i % COLUMNS == 0)
        check_labels (bench, tool->session);
      sc_session_travel (tool->session, -2);
      sc_replay_settle (tool->session);
    }
  report_with_first (bench, on_cpu ? "click to draft" : "click to exact outline", clicks);
  if (on_things->len > 0 && on_backdrop->len > 0)
    {
      sc_bench_report (bench, "click to exact outline", "on a thing", on_things, 0);
      sc_bench_report (bench, "click to exact outline", "on the backdrop", on_backdrop, 0);
    }
  sc_bench_report (bench, on_cpu ? "correction to draft" : "correction to exact outline", PHOTO,
                   corrections, 0);
}

/* The objects stay, and a place that one has taken is left out. */
static void
time_more_clicks (ScBench *bench, ScTool *tool)
{
  g_autoptr (GArray) samples = sc_bench_new_samples ();

  for (int i = 0; i < PLACES; i++)
    if (sc_tool_would_make_object (tool, place (tool->session, i)))
      sc_bench_add_sample (samples, click (bench, tool, place (tool->session, i)));
  check_labels (bench, tool->session);
  sc_bench_report (bench, "click among other objects", PHOTO, samples, 0);
}

void
sc_bench_select (ScBench *bench)
{
  g_autoptr (ScDocument) scribbled = sc_test_load_scribbled ("large", PHOTO);
  g_autoptr (ScDocument) blank = sc_document_new (scribbled->image);
  g_autoptr (ScSession) session = sc_replay_new_session (bench, blank);
  ScEmbedder *embedder = sc_runner_get_embedder (sc_session_get_runner (session));
  g_auto (ScInsight) insight = { 0 };
  ScTool tool = { session, SC_TOOL_SELECT };

  sc_session_use_model (session, NULL);
  if (!sc_session_has_model (session))
    {
      g_print ("skipped: there is no model\n");
      return;
    }
  sc_document_set_param (blank, SC_PARAM_GUIDE, SC_GUIDE_SAM);
  sc_session_open (session, blank);
  sc_replay_settle (session);
  sc_embedder_wait (embedder, NULL);
  sc_bench_check (bench, sc_embedder_peek (embedder, blank->image, &insight, NULL), "encoder",
                  PHOTO);
  if (insight.embedding == NULL)
    return;

  time_hovers (bench, session);
  time_lone_clicks (bench, &tool);
  if (!sc_device_is_cpu (bench->device))
    time_more_clicks (bench, &tool);
}
