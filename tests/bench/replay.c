#include "tests/bench/replay.h"

#include "app/chain/stage-marks.h"

#define DAB_INTERVAL_US (G_USEC_PER_SEC / 60)
#define CELLS_ACROSS 110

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
  ScRect bounds = sc_document_bounds (document);
  g_auto (ScMarks) marks =
      sc_marks_repaint (sc_document_get_selected (document)->prompts, NULL, (ScMarks){ 0 }, bounds);
  g_autofree guint8 *seeds = g_malloc0 ((gsize) bounds.width * bounds.height);
  int cell = MAX (image->width, image->height) / CELLS_ACROSS;

  sc_region_paint (label == SC_SEED_OBJECT ? marks.object : marks.background, seeds, bounds, label);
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
            sc_stroke_paint (eraser, 0, seeds, bounds);
          }
        if (dabs->len > 2)
          g_ptr_array_add (
              strokes, sc_stroke_new (NULL, label, (const ScDab *) dabs->data, (int) dabs->len));
      }
}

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

GPtrArray *
sc_replay_trace_strokes (const ScDocument *document)
{
  GPtrArray *strokes = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_stroke_unref);

  trace_strokes (document, SC_SEED_OBJECT, strokes);
  trace_strokes (document, SC_SEED_BACKGROUND, strokes);
  add_corrections (strokes);
  return strokes;
}

ScSession *
sc_replay_new_session (const ScBench *bench, const ScDocument *document)
{
  ScSession *session =
      sc_session_new (sc_device_is_cpu (bench->device) ? SC_DEVICE_CPU : SC_DEVICE_CUDA);
  double fitted = MIN (1600.0 / document->image->width, 1000.0 / document->image->height);

  sc_renderer_set_settings (sc_session_get_renderer (session),
                            &(ScViewSettings){ { 1600, 1000, 0, 0, fitted, 1 } });
  return session;
}

static gboolean
reaches (const ScFrame *frame, ScGoal goal)
{
  return goal == SC_GOAL_ANY_FRAME || !frame->draft
         || (goal == SC_GOAL_CURRENT_CUT && frame->cut_is_current)
         || (goal == SC_GOAL_EXACT_CUT && frame->cut_is_exact);
}

static gboolean
on_alarm (GSource *alarm, GSourceFunc callback G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  g_source_set_ready_time (alarm, -1);
  return G_SOURCE_CONTINUE;
}

void
sc_replay_draw (ScSession *session, const ScStroke *stroke, GArray *delays, ScFrame **shown)
{
  static GSourceFuncs alarm_kind = { .dispatch = on_alarm };
  g_autoptr (GSource) alarm = g_source_new (&alarm_kind, sizeof (GSource));
  g_autofree guint *serials = g_new0 (guint, stroke->n_dabs);
  gint64 start = g_get_monotonic_time ();

  g_source_attach (alarm, NULL);
  for (gint64 sent = 0, seen = 0; seen < stroke->n_dabs;)
    {
      gint64 due = start + sent * DAB_INTERVAL_US;
      ScFrame *frame = sc_renderer_take_frame (sc_session_get_renderer (session));

      if (frame != NULL)
        {
          for (; seen < sent && reaches (frame, SC_GOAL_CURRENT_CUT)
                 && frame->document->serial >= serials[seen];
               seen++)
            sc_bench_add_sample (delays,
                                 sc_bench_milliseconds_since (start + seen * DAB_INTERVAL_US));
          g_clear_pointer (shown, sc_frame_free);
          *shown = frame;
        }
      else if (sent < stroke->n_dabs && g_get_monotonic_time () >= due)
        {
          if (sent == 0)
            sc_session_begin_stroke (session, stroke->label, stroke->dabs[0]);
          else
            sc_session_extend_stroke (session, stroke->dabs[sent]);
          serials[sent++] = sc_session_get_document (session)->serial;
        }
      else
        {
          g_source_set_ready_time (alarm, sent < stroke->n_dabs ? due : -1);
          g_main_context_iteration (NULL, TRUE);
        }
    }
  g_source_destroy (alarm);
}

double
sc_replay_wait (ScSession *session, ScGoal goal, gint64 start, ScFrame **shown)
{
  const ScDocument *document = sc_session_get_document (session);

  while (*shown == NULL || (*shown)->document != document || !reaches (*shown, goal))
    {
      ScFrame *frame = sc_renderer_take_frame (sc_session_get_renderer (session));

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

void
sc_replay_settle (ScSession *session)
{
  while (!sc_session_get_status (session)->settled)
    g_main_context_iteration (NULL, TRUE);
}

void
sc_replay_check (ScBench *bench, ScSession *session, const char *measure, const char *subject)
{
  sc_replay_settle (session);

  const ScResult *settled = sc_session_get_result (session);
  g_autoptr (ScResult) cold = sc_test_run (bench->device, sc_session_get_document (session));

  sc_bench_check (bench,
                  sc_test_scenes_equal (&settled->scene, &cold->scene)
                      && sc_labels_equal (settled->labels, cold->labels)
                      && sc_result_get_device (settled)->backend == bench->device->backend,
                  measure, subject);
}
