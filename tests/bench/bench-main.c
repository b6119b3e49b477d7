#include <stdio.h>

#include "app/error.h"
#include "app/init.h"
#include "tests/bench/bench.h"

static const struct
{
  const char *name;
  void (*run) (ScBench *bench);
} parts[] = {
  { "network", sc_bench_network },
  { "maxflow", sc_bench_maxflow },
  { "hard-cases", sc_bench_hard_cases },
  { "denoise", sc_bench_denoise },
  { "palette", sc_bench_palette },
  { "edge", sc_bench_edge },
  { "interaction", sc_bench_interaction },
  { "objects", sc_bench_objects },
  { "select", sc_bench_select },
  { "window", sc_bench_window },
  { "launches", sc_bench_launches },
  { "memory", sc_bench_memory },
  { "slider", sc_bench_slider },
  { "folder", sc_bench_folder },
  { "batch", sc_bench_batch },
  { "count", sc_bench_count },
  { "grabcut", sc_bench_grabcut },
};

static gboolean
check_part_names (char **names, GError **error)
{
  const char *known[G_N_ELEMENTS (parts) + 1] = { NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    known[i] = parts[i].name;
  for (; *names != NULL; names++)
    if (!g_strv_contains (known, *names))
      {
        g_autofree char *list = g_strjoinv (", ", (char **) known);

        return sc_fail (error, "There is no part “%s”; the parts are %s", *names, list);
      }
  return TRUE;
}

/* The edge's part can make its own image. */
static gboolean
lacks_data (char **names)
{
  return g_getenv ("SEEDCUT_DATA_DIR") == NULL
         && (g_strv_length (names) != 1 || !g_str_equal (names[0], "edge"));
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
  g_autofree char *json_path = NULL, *subjects = NULL;
  const GOptionEntry entries[] = {
    { "cpu", 0, 0, G_OPTION_ARG_NONE, &on_cpu, "Measure the CPU back end", NULL },
    { "no-peers", 0, 0, G_OPTION_ARG_NONE, &no_peers, "Leave out the slow baselines", NULL },
    { "json", 0, 0, G_OPTION_ARG_FILENAME, &json_path, "Also write the table as JSON", "FILE" },
    { "subjects", 0, 0, G_OPTION_ARG_STRING, &subjects, "Cut only the pictures that match",
      "REGEX" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[PART...]");
  g_autoptr (GError) error = NULL;

  sc_test_isolate_cache ();
  sc_init (argv[0]);
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error)
      || !check_part_names (argv + 1, &error) || lacks_data (argv + 1))
    {
      g_printerr ("%s\n", error != NULL ? error->message : "skipped: SEEDCUT_DATA_DIR is not set");
      return error != NULL ? 2 : 77;
    }

  g_autoptr (ScDevice) device = sc_device_open (on_cpu ? SC_DEVICE_CPU : SC_DEVICE_AUTO, NULL);
  g_autoptr (JsonArray) rows = json_array_new ();
  ScBench bench = { device, !no_peers, rows, subjects };

  printf ("%s\n%-34s %-16s %5s %10s %10s %10s %9s\n", device->info.name, "measure", "subject",
          "runs", "median ms", "p95 ms", "peer ms", "ratio");
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (argc == 1 || g_strv_contains ((const char *const *) argv + 1, parts[i].name))
      parts[i].run (&bench);

  if (!sc_device_finish (device, &error)
      || (json_path != NULL && !write_json (&bench, json_path, &error)))
    g_printerr ("%s\n", error->message);
  return bench.failed || error != NULL;
}
