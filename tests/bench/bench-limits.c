/* What a small card that also drives the display runs out of: memory, and time between kernels. */

#include "tests/bench/bench.h"
#include "tests/bench/replay.h"

/* With every stage on. */
static const struct
{
  const char *param;
  double value;
} edits[] = {
  { "tv-lambda", 0.1 },
  { "smoothness", 0.2 },
  { "k", SC_MAX_COLORS },
  { "space", SC_SPACE_LAB },
  { "method", SC_DENOISE_BM3D },
  { "method", SC_DENOISE_DCT },
  { "method", SC_DENOISE_TV_FLOW },
  { "method", SC_DENOISE_DIFFUSION },
  { "smoothness", 3 },
  { "k", 16 },
};

/* The peak of the worker and the view together. */
static void
measure_memory (ScBench *bench, int width, int height)
{
  g_autoptr (ScDocument) document = sc_test_disc_document (width, height);
  g_autoptr (ScSession) session = sc_replay_new_session (bench, document);
  g_autoptr (ScFrame) shown = NULL;
  double pixels = (double) width * height;
  g_autofree char *subject = g_strdup_printf ("%.0f MP", pixels / 1e6);

  document->params.value[SC_PARAM_DENOISE] = document->params.value[SC_PARAM_COLORS] = TRUE;
  sc_device_trim (bench->device);
  sc_take_peak_bytes ();

  gint64 start = g_get_monotonic_time ();

  sc_session_open (session, document);

  double milliseconds = sc_replay_wait (session, SC_GOAL_SETTLED, start, &shown);

  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      sc_session_set_param (session, sc_param_find (edits[i].param), edits[i].value);
      sc_replay_wait (session, SC_GOAL_SETTLED, start, &shown);
    }
  sc_replay_settle (session);
  sc_bench_check (bench, sc_session_get_result (session)->palette.count == 16, "whole chain",
                  subject);
  sc_bench_report_memory (bench, "whole chain, first run", subject, document, milliseconds);
}

void
sc_bench_memory (ScBench *bench)
{
  measure_memory (bench, 4000, 3000);
  measure_memory (bench, 6000, 4000);
  measure_memory (bench, 12650, 9490);
}

static ScResult *
run_edits (ScDevice *device, const ScDocument *first)
{
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);
  g_autoptr (GPtrArray) strokes = sc_replay_trace_strokes (first);
  const ScStroke *correction = strokes->pdata[strokes->len - 1];
  ScDocument *document = sc_document_copy (first);
  ScResult *result = NULL;

  document->params.value[SC_PARAM_DENOISE] = document->params.value[SC_PARAM_COLORS] = TRUE;
  sc_prompts_add_stroke (sc_test_edit_prompts (document), correction->label, correction->dabs,
                         correction->n_dabs);
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autoptr (ScDocument) earlier = document;

      document = sc_document_copy (earlier);
      sc_document_set_param (document, sc_param_find (edits[i].param), edits[i].value);
      g_clear_pointer (&result, sc_result_unref);
      result = sc_pipeline_run (pipeline, document, NULL, NULL, NULL);
    }
  sc_document_unref (document);
  return result;
}

/* The first run also loads the kernels, so only the second is timed. */
void
sc_bench_launches (ScBench *bench)
{
  if (sc_bench_skips_on_cpu (bench, "launches"))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (sc_large_photos); i++)
    {
      g_autoptr (ScDocument) document = sc_test_load_scribbled ("large", sc_large_photos[i]);
      g_autoptr (ScResult) expected = run_edits (bench->device, document);
      g_autoptr (GArray) samples = sc_bench_new_samples ();
      gint64 longest = 0;

      bench->device->longest_launch_us = &longest;

      g_autoptr (ScResult) result = run_edits (bench->device, document);

      bench->device->longest_launch_us = NULL;
      sc_bench_check (bench,
                      result != NULL && expected != NULL
                          && sc_test_scenes_equal (&result->scene, &expected->scene),
                      "longest kernel launch", sc_large_photos[i]);
      sc_bench_add_sample (samples, (double) longest / 1000);
      sc_bench_report (bench, "longest kernel launch", sc_large_photos[i], samples, 0);
    }
}
