/* The figures that need Python: the real window, and OpenCV as a peer. A script is found on
 * PYTHONPATH, and prints a JSON array of rows. */

#include "tests/bench/bench.h"
#include "tests/bench/replay.h"

#define SKIPPED 77

static void
report_row (JsonArray *rows G_GNUC_UNUSED, guint index G_GNUC_UNUSED, JsonNode *node,
            gpointer bench)
{
  JsonObject *row = json_node_get_object (node);
  JsonArray *times = json_object_get_array_member (row, "milliseconds");
  g_autoptr (GArray) samples = sc_bench_new_samples ();

  for (guint i = 0; i < json_array_get_length (times); i++)
    sc_bench_add_sample (samples, json_array_get_double_element (times, i));
  sc_bench_report (bench, json_object_get_string_member (row, "measure"),
                   json_object_get_string_member (row, "subject"), samples,
                   json_object_get_double_member_with_default (row, "peer_ms", 0));
}

/* A script that finds a wrong result fails. Returns NULL then, and if it is skipped. */
static JsonNode *
ask_script (ScBench *bench, const char *script, const char *input)
{
  const char *python = g_getenv ("PYTHON") != NULL ? g_getenv ("PYTHON") : "/usr/bin/python3";
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error,
                        python, "-m", script, NULL);
  gboolean ran = process != NULL
                 && g_subprocess_communicate_utf8 (process, input, NULL, &output, NULL, &error)
                 && g_spawn_check_wait_status (g_subprocess_get_status (process), &error);
  g_autoptr (JsonNode) rows = ran ? json_from_string (output, &error) : NULL;

  if (g_error_matches (error, G_SPAWN_EXIT_ERROR, SKIPPED))
    g_print ("%s", output);
  else if (rows == NULL)
    sc_bench_check (bench, FALSE, script, error != NULL ? error->message : "no output");
  return g_steal_pointer (&rows);
}

static void
run_script (ScBench *bench, const char *script, const char *input)
{
  g_autoptr (JsonNode) rows = ask_script (bench, script, input);

  if (rows != NULL)
    json_array_foreach_element (json_node_get_array (rows), report_row, bench);
}

double
sc_bench_time_peer (ScBench *bench, const char *script, const char *input)
{
  g_autoptr (JsonNode) time = bench->with_peers ? ask_script (bench, script, input) : NULL;

  return time != NULL ? json_node_get_double (time) : 0;
}

static char *
describe_replay (const char *photo)
{
  g_autoptr (ScDocument) document = sc_test_load_scribbled ("large", photo);
  g_autoptr (GPtrArray) strokes = sc_replay_trace_strokes (document);
  GString *json = g_string_new (NULL);

  g_string_printf (json, "{\"photo\": \"%s\", \"strokes\": [", photo);
  for (guint i = 0; i < strokes->len; i++)
    {
      const ScStroke *stroke = strokes->pdata[i];

      g_string_append_printf (json, "%s[%d, [", i > 0 ? ", " : "", stroke->label);
      for (int dab = 0; dab < stroke->n_dabs; dab++)
        g_string_append_printf (json, "%s[%d, %d]", dab > 0 ? ", " : "", stroke->dabs[dab].x,
                                stroke->dabs[dab].y);
      g_string_append (json, "]]");
    }
  return g_string_free (g_string_append (json, "]}"), FALSE);
}

void
sc_bench_window (ScBench *bench)
{
  if (sc_bench_skips_on_cpu (bench, "window"))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (sc_large_photos); i++)
    {
      if (!sc_bench_wants_subject (bench, sc_large_photos[i]))
        continue;

      g_autofree char *replay = describe_replay (sc_large_photos[i]);

      run_script (bench, "window_latency", replay);
    }
}

void
sc_bench_grabcut (ScBench *bench)
{
  if (bench->with_peers)
    run_script (bench, "cut_speed", "");
}
