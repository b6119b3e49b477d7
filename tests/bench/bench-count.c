/* Find Similar on a grid of nuclei, at 1.6 MP with 1,000 and at 16 MP with 10,000. */

#include "app/document/search.h"
#include "app/workspace/counting.h"
#include "app/workspace/objects.h"
#include "tests/bench/bench.h"
#include "tests/bench/replay.h"
#include "tests/support/cells.h"

#define MOVES 15

static double
await_count (ScSession *session, gint64 start)
{
  while (sc_search_is_due (sc_session_get_document (session)))
    g_main_context_iteration (NULL, TRUE);
  return sc_bench_milliseconds_since (start);
}

static void
time_slider (ScBench *bench, ScSession *session, guint expected, const char *subject)
{
  g_autoptr (GArray) counts = sc_bench_new_samples (), frames = sc_bench_new_samples ();
  g_autoptr (ScFrame) shown = NULL;

  for (int move = 1; move <= MOVES; move++)
    {
      gint64 start = g_get_monotonic_time ();

      sc_session_set_param (session, SC_PARAM_SENSITIVITY, 0.5 - 0.01 * move);
      sc_bench_add_sample (counts, await_count (session, start));
      sc_bench_add_sample (frames, sc_replay_wait (session, SC_GOAL_EXACT_CUT, start, &shown));
      sc_bench_check (bench, sc_session_get_document (session)->objects->len == expected, "count",
                      subject);
      sc_replay_settle (session);
    }
  sc_bench_report (bench, "Sensitivity to new objects", subject, counts, 0);
  sc_bench_report (bench, "Sensitivity to their outlines", subject, frames, 0);
}

static void
time_corrections (ScBench *bench, ScSession *session, const char *subject)
{
  g_autoptr (GArray) selecting = sc_bench_new_samples (), removing = sc_bench_new_samples ();
  g_autoptr (ScFrame) shown = NULL;

  for (int id = 1; id <= MOVES; id++)
    {
      gint64 start = g_get_monotonic_time ();

      sc_session_select (session, id);
      sc_bench_add_sample (selecting, sc_replay_wait (session, SC_GOAL_EXACT_CUT, start, &shown));
      sc_replay_settle (session);
      start = g_get_monotonic_time ();
      sc_objects_delete (session, &id, 1);
      sc_bench_add_sample (removing, sc_replay_wait (session, SC_GOAL_EXACT_CUT, start, &shown));
      sc_replay_settle (session);
    }
  sc_replay_check (bench, session, "corrections", subject);
  sc_bench_report (bench, "selecting a find", subject, selecting, 0);
  sc_bench_report (bench, "removing a find", subject, removing, 0);
}

/* All but the first few go. */
static void
thin_out (ScSession *session)
{
  const ScDocument *document = sc_session_get_document (session);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = document->objects->len; i-- > MOVES + 10;)
    g_array_append_val (ids, sc_document_object_at (document, i)->id);
  sc_objects_delete (session, &g_array_index (ids, int, 0), (int) ids->len);
  sc_replay_settle (session);
}

static void
time_grid (ScBench *bench, int columns, int rows)
{
  g_autoptr (ScDocument) document = sc_test_cells_document (columns, rows);
  g_autoptr (ScTestSession) session = sc_replay_new_session (bench, document);
  g_autofree char *subject = g_strdup_printf ("%d objects", columns * rows);
  g_autoptr (GArray) first = sc_bench_new_samples ();
  gint64 start = g_get_monotonic_time ();

  sc_counting_follow (session);
  sc_session_open (session, document);
  sc_bench_add_sample (first, await_count (session, start));
  sc_replay_settle (session);
  sc_bench_report (bench, "examples to new objects", subject, first, 0);
  time_slider (bench, session, columns * rows - 1, subject);

  g_autoptr (ScDocument) counted = sc_document_ref (sc_session_get_document (session));
  time_corrections (bench, session, subject);
  sc_session_open (session, counted);
  thin_out (session);

  g_autofree char *few = g_strdup_printf ("%d of %d", MOVES + 10, columns * rows);
  time_corrections (bench, session, few);
}

void
sc_bench_count (ScBench *bench)
{
  time_grid (bench, 40, 25);
  time_grid (bench, 100, 100);
}
