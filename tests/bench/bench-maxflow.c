/* Cold solves, beside libmaxflow on the same graph. */
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/bench.h"
#include "tests/support/graphs.h"

#define GPU_RUNS 9
#define PHOTO_PEER_SECONDS 60
#define HARD_CASE_PEER_SECONDS 10
#define HARD_CASE_SIDE 2000

static int64_t
weigh_cut (const ScTestGraph *graph, const guint8 *mask)
{
  int64_t weight = 0;

  for (int pixel = 0; pixel < graph->width * graph->height; pixel++)
    {
      weight += MAX (mask[pixel] != 0 ? -graph->terminal[pixel] : graph->terminal[pixel], 0);
      for (int edge = 0; edge < SC_STORED_EDGES; edge++)
        if (graph->capacity[pixel].to[edge] > 0
            && mask[pixel]
                   != mask[pixel
                           + sc_index (sc_direction_x (edge), sc_direction_y (edge), graph->width)])
          weight += graph->capacity[pixel].to[edge];
    }
  return weight;
}

/* libmaxflow needs many minutes for some hard cases, so it runs in a child with a time limit, which
 * is never under our own time. Past that, the limit stands for its time and there is no mask. */
static ScTestCut
solve_by_peer (const ScTestGraph *graph, int limit_seconds)
{
  gsize pixels = (gsize) graph->width * graph->height;
  ScTestCut *shared = mmap (NULL, sizeof (ScTestCut) + pixels, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  pid_t child = fork ();
  int status = W_EXITCODE (1, 0);
  ScTestCut cut = { .seconds = limit_seconds };

  if (child == 0)
    {
      alarm (limit_seconds);
      *shared = sc_test_graph_solve_by_oracle (graph);
      memcpy (shared + 1, shared->mask, pixels);
      _exit (0);
    }
  if (child > 0)
    waitpid (child, &status, 0);
  if (status == 0)
    cut = (ScTestCut){ shared->value, g_memdup2 (shared + 1, pixels), shared->seconds };
  else if (WIFSIGNALED (status) && WTERMSIG (status) == SIGALRM)
    g_print ("libmaxflow was stopped after %d s\n", limit_seconds);
  else
    {
      g_print ("libmaxflow failed, so it has no time\n");
      cut.seconds = 0;
    }
  munmap (shared, sizeof (ScTestCut) + pixels);
  return cut;
}

static void
time_cold_solves (ScBench *bench, const char *subject, const ScTestGraph *graph, int runs,
                  int peer_limit)
{
  g_auto (ScTestCut) first = sc_test_graph_solve (graph, bench->device, NULL, NULL);
  g_auto (ScTestCut) reference =
      bench->with_peers ? solve_by_peer (graph, MAX (peer_limit, (int) ceil (first.seconds)))
                        : (ScTestCut){ 0 };
  g_autoptr (GArray) samples = sc_bench_new_samples ();

  /* A cut that weighs as much as a flow is a minimum. */
  gboolean correct = reference.mask != NULL
                         ? sc_test_cuts_equal (graph, &first, &reference)
                         : first.mask != NULL && weigh_cut (graph, first.mask) == first.value;

  sc_bench_add_sample (samples, 1000 * first.seconds);
  for (int run = 1; run < runs; run++)
    {
      g_auto (ScTestCut) cut = sc_test_graph_solve (graph, bench->device, NULL, NULL);

      correct = correct && sc_test_cuts_equal (graph, &cut, &first);
      sc_bench_add_sample (samples, 1000 * cut.seconds);
    }
  sc_bench_check (bench, correct, "cold max-flow", subject);
  sc_bench_report (bench, "cold max-flow", subject, samples, 1000 * reference.seconds);
}

/* Features, guide, graph, max-flow and labels, with the image on the device. */
static void
time_cut (ScBench *bench, const char *subject, ScDocument *scribbled)
{
  int runs = sc_device_is_cpu (bench->device) ? 1 : GPU_RUNS;
  g_autoptr (GArray) samples = sc_bench_new_samples ();
  g_autoptr (ScTestGraph) graph = NULL;

  for (int run = 0; run < runs; run++)
    {
      g_autoptr (ScPipeline) pipeline = sc_pipeline_new (bench->device, NULL);
      g_autoptr (ScResult) result =
          sc_pipeline_run (pipeline, scribbled, &(ScTarget){ .last = SC_STAGE_CUT }, NULL, NULL);
      if (result == NULL)
        return;

      sc_bench_add_sample (samples, result->milliseconds[SC_STAGE_CUT]);
      if (graph == NULL)
        graph = sc_test_graph_download (sc_pipeline_get_graph (pipeline));
    }
  time_cold_solves (bench, subject, graph, runs, PHOTO_PEER_SECONDS);
  sc_bench_report (bench, "cut stage from nothing", subject, samples, 0);
}

void
sc_bench_maxflow (ScBench *bench)
{
  sc_bench_on_subjects (bench, time_cut);
}

void
sc_bench_hard_cases (ScBench *bench)
{
  for (ScHardCase which = 0; which < SC_N_HARD_CASES; which++)
    {
      g_autoptr (ScTestGraph) graph = sc_test_graph_hard (which, HARD_CASE_SIDE);
      time_cold_solves (bench, sc_hard_case_name (which), graph, 1, HARD_CASE_PEER_SECONDS);
    }
}
