#include <stdio.h>

#include "app/init.h"
#include "tests/bench/bench.h"

const char *const sc_large_photos[4] = { "marigold.jpg", "dogs.jpg", "drum.jpg", "dandelion.jpg" };

static const struct
{
  const char *name;
  void (*run) (ScBench *bench);
} parts[] = {
  { "maxflow", sc_bench_maxflow }, { "hard-cases", sc_bench_hard_cases },
  { "denoise", sc_bench_denoise }, { "palette", sc_bench_palette },
  { "edge", sc_bench_edge },       { "interaction", sc_bench_interaction },
  { "memory", sc_bench_memory },
};

GArray *
sc_bench_new_samples (void)
{
  return g_array_new (FALSE, FALSE, sizeof (double));
}

void
sc_bench_add_sample (GArray *samples, double milliseconds)
{
  g_array_append_val (samples, milliseconds);
}

double
sc_bench_milliseconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / 1000;
}

static int
compare_doubles (gconstpointer one, gconstpointer other)
{
  return (*(const double *) one > *(const double *) other)
         - (*(const double *) one < *(const double *) other);
}

static double
percentile (const GArray *sorted, double share)
{
  return g_array_index (sorted, double, (guint) ceil (share * sorted->len) - 1);
}

static void
report (ScBench *bench, const char *measure, const char *subject, GArray *milliseconds, double peer,
        double bytes)
{
  g_return_if_fail (milliseconds->len > 0);

  g_array_sort (milliseconds, compare_doubles);
  double median = percentile (milliseconds, 0.5), p95 = percentile (milliseconds, 0.95);
  JsonObject *row = json_object_new ();

  json_object_set_string_member (row, "measure", measure);
  json_object_set_string_member (row, "subject", subject);
  json_object_set_int_member (row, "samples", milliseconds->len);
  json_object_set_double_member (row, "median_ms", median);
  json_object_set_double_member (row, "p95_ms", p95);
  printf ("%-28s %-16s %5u %10.3f %10.3f", measure, subject, milliseconds->len, median, p95);
  if (peer > 0)
    {
      json_object_set_double_member (row, "peer_ms", peer);
      printf (" %10.0f %8.1fx", peer, peer / median);
    }
  if (bytes > 0)
    {
      json_object_set_double_member (row, "bandwidth_share",
                                     bytes / median / bench->copy_bandwidth);
      printf (" %9.0f%% of copy bandwidth", 100 * bytes / median / bench->copy_bandwidth);
    }
  printf ("\n");
  fflush (stdout);
  json_array_add_object_element (bench->rows, row);
}

void
sc_bench_report (ScBench *bench, const char *measure, const char *subject, GArray *milliseconds,
                 double peer)
{
  report (bench, measure, subject, milliseconds, peer, 0);
}

static double
measure_copy_bandwidth (ScDevice *device)
{
  g_autoptr (ScBuffer) from = sc_buffer_new_zeroed (device, 8192, 8192, 1, 4);
  g_autoptr (ScBuffer) to = sc_buffer_duplicate (from);

  sc_device_finish (device, NULL);

  gint64 start = g_get_monotonic_time ();

  for (int i = 0; i < 10; i++)
    sc_device_copy (device, to->data, from->data, from->size);
  sc_device_finish (device, NULL);
  return 20.0 * (double) from->size / sc_bench_milliseconds_since (start);
}

void
sc_bench_report_streaming (ScBench *bench, const char *measure, const char *subject,
                           GArray *milliseconds, double bytes)
{
  if (bench->copy_bandwidth == 0)
    bench->copy_bandwidth = measure_copy_bandwidth (bench->device);
  report (bench, measure, subject, milliseconds, 0, bytes);
}

void
sc_bench_report_memory (ScBench *bench, const char *subject, double bytes_a_pixel,
                        double milliseconds)
{
  JsonObject *row = json_object_new ();

  json_object_set_string_member (row, "measure", "whole chain, first run");
  json_object_set_string_member (row, "subject", subject);
  json_object_set_double_member (row, "median_ms", milliseconds);
  json_object_set_double_member (row, "peak_bytes_a_pixel", bytes_a_pixel);
  json_array_add_object_element (bench->rows, row);
  printf ("%-28s %-16s %5d %10.3f %21.1f bytes a pixel at the peak\n", "whole chain, first run",
          subject, 1, milliseconds, bytes_a_pixel);
}

void
sc_bench_check (ScBench *bench, gboolean correct, const char *measure, const char *subject)
{
  if (!correct)
    printf ("%-28s %-16s WRONG RESULT\n", measure, subject);
  bench->failed = bench->failed || !correct;
}

static gboolean
write_json (const ScBench *bench, const char *path, GError **error)
{
  g_autoptr (JsonObject) report = json_object_new ();

  json_object_set_string_member (report, "device", bench->device->info.name);
  json_object_set_array_member (report, "rows", json_array_ref (bench->rows));

  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), report);
  g_autofree char *text = json_to_string (node, TRUE);
  return g_file_set_contents (path, text, -1, error);
}

int
main (int argc, char **argv)
{
  gboolean on_cpu = FALSE, no_peers = FALSE;
  g_autofree char *json_path = NULL;
  const GOptionEntry entries[] = {
    { "cpu", 0, 0, G_OPTION_ARG_NONE, &on_cpu, "Measure the CPU back end", NULL },
    { "no-peers", 0, 0, G_OPTION_ARG_NONE, &no_peers, "Leave out the slow baselines", NULL },
    { "json", 0, 0, G_OPTION_ARG_FILENAME, &json_path, "Also write the table as JSON", "FILE" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[PART...]");
  g_autoptr (GError) error = NULL;

  sc_init (argv[0]);
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error)
      || g_getenv ("SEEDCUT_DATA_DIR") == NULL)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "skipped: SEEDCUT_DATA_DIR is not set");
      return error != NULL ? 2 : 77;
    }

  g_autoptr (ScDevice) device = sc_device_open (on_cpu ? SC_DEVICE_CPU : SC_DEVICE_AUTO, NULL);
  g_autoptr (JsonArray) rows = json_array_new ();
  ScBench bench = { device, !no_peers, rows, FALSE };

  printf ("%s\n%-28s %-16s %5s %10s %10s %10s %9s\n", device->info.name, "measure", "subject",
          "runs", "median ms", "p95 ms", "peer ms", "ratio");
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (argc == 1 || g_strv_contains ((const char *const *) argv + 1, parts[i].name))
      parts[i].run (&bench);

  if (!sc_device_finish (device, &error)
      || (json_path != NULL && !write_json (&bench, json_path, &error)))
    g_printerr ("%s\n", error->message);
  return bench.failed || error != NULL;
}
