/* Cold solves, beside libmaxflow on the same graph. */
#include "tests/bench/bench.h"
#include "tests/support/graphs.h"

#define GPU_RUNS 9
#define HARD_CASE_SIDE 2000

static void
time_cold_solves (ScBench *bench, const char *subject, const ScTestGraph *graph, int runs)
{
  g_auto (ScTestCut) reference = bench->with_peers
                                     ? sc_test_graph_solve_by_oracle (graph)
                                     : sc_test_graph_solve (graph, bench->device, NULL, NULL);
  g_autoptr (GArray) samples = sc_bench_new_samples ();

  for (int run = 0; run < runs; run++)
    {
      g_auto (ScTestCut) cut = sc_test_graph_solve (graph, bench->device, NULL, NULL);
      double milliseconds = 1000 * cut.seconds;
      sc_bench_check (bench, sc_test_cuts_equal (graph, &cut, &reference), "cold max-flow",
                      subject);
      g_array_append_val (samples, milliseconds);
    }
  sc_bench_report (bench, "cold max-flow", subject, samples,
                   bench->with_peers ? 1000 * reference.seconds : 0);
}

void
sc_bench_maxflow (ScBench *bench)
{
  for (gsize i = 0; i < G_N_ELEMENTS (sc_large_photos); i++)
    {
      g_autoptr (ScDocument) document = sc_test_load_scribbled ("large", sc_large_photos[i]);
      g_autoptr (ScPipeline) pipeline = sc_pipeline_new (bench->device);
      g_autoptr (ScResult) result = sc_pipeline_run (pipeline, document, NULL, NULL);
      if (result == NULL)
        return;

      g_autoptr (ScTestGraph) graph = sc_test_graph_download (sc_pipeline_get_graph (pipeline));
      time_cold_solves (bench, sc_large_photos[i], graph,
                        sc_device_is_cpu (bench->device) ? 1 : GPU_RUNS);
    }
}

void
sc_bench_hard_cases (ScBench *bench)
{
  for (ScHardCase which = 0; which < SC_N_HARD_CASES; which++)
    {
      g_autoptr (ScTestGraph) graph = sc_test_graph_hard (which, HARD_CASE_SIDE);
      time_cold_solves (bench, sc_hard_case_name (which), graph, 1);
    }
}
