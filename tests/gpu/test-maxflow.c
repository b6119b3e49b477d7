#include "gpu/maxflow/maxflow-math.h"
#include "gpu/maxflow/preflow.h"
#include "tests/support/everyday.h"
#include "tests/support/graphs.h"
#include "tests/support/support.h"

static void
assert_matches_oracle (const ScTestGraph *graph, ScDevice *device, ScBuffer *flow)
{
  g_auto (ScTestCut) expected = sc_test_graph_solve_by_oracle (graph);
  g_auto (ScTestCut) actual = sc_test_graph_solve (graph, device, flow, NULL);

  g_assert_cmpint (actual.value, ==, expected.value);
  g_assert_true (sc_test_cuts_equal (graph, &actual, &expected));
}

/* Only hard graphs reach this solver by themselves. */
static void
assert_preflow_matches_oracle (const ScTestGraph *graph, ScEdges *flow)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);
  g_auto (ScTestCut) expected = sc_test_graph_solve_by_oracle (graph);
  g_auto (ScTestCut) actual = { .mask = g_malloc ((gsize) graph->width * graph->height) };
  ScMaxflowJob job = { graph->width,    graph->height, graph->terminal,
                       graph->capacity, flow,          actual.mask };

  g_assert_cmpint (sc_preflow_solve (cpu, &job, NULL, &actual.value), ==, SC_SOLVE_DONE);
  g_assert_true (sc_test_cuts_equal (graph, &actual, &expected));
}

static void
assert_solvers_match_oracle (const ScTestGraph *graph, ScDevice *device)
{
  g_autofree ScEdges *flow = g_new0 (ScEdges, (gsize) graph->width * graph->height);

  assert_matches_oracle (graph, device, NULL);
  if (sc_device_is_cpu (device))
    assert_preflow_matches_oracle (graph, flow);
}

static void
test_random (ScDevice *device)
{
  static const int sizes[][2] = { { 1, 1 },   { 1, 2 },   { 1, 150 }, { 150, 1 },  { 2, 2 },
                                  { 32, 32 }, { 33, 31 }, { 64, 65 }, { 131, 97 }, { 259, 5 } };
  static const int limits[][2] = {
    { 1, 1 }, { 3, 0 }, { 0, 2 }, { 100, 20 }, { 100, 2000 }, { SC_MAX_TERMINAL, SC_MAX_CAPACITY }
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (limits); j++)
      {
        g_autoptr (ScTestGraph) graph =
            sc_test_graph_random (rand, sizes[i][0], sizes[i][1], limits[j][0], limits[j][1]);
        g_test_message ("%dx%d, terminals to %d, edges to %d", graph->width, graph->height,
                        limits[j][0], limits[j][1]);
        assert_solvers_match_oracle (graph, device);
      }
}

static void
test_hard (ScDevice *device)
{
  for (ScHardCase which = 0; which < SC_N_HARD_CASES; which++)
    {
      g_autoptr (ScTestGraph) graph = sc_test_graph_hard (which, 150);
      g_auto (ScTestCut) cut = sc_test_graph_solve_by_oracle (graph);
      g_test_message ("%s", sc_hard_case_name (which));
      g_assert_cmpint (cut.value, >, 0);
      assert_solvers_match_oracle (graph, device);
    }
}

/* The others may end on the CPU; this shows that the GPU gets there alone, and when it gives up. */
static ScSolveStatus
solve_without_help (const ScTestGraph *graph, ScDevice *device, int64_t *value)
{
  g_auto (ScTestUpload) upload = sc_test_graph_upload (graph, device, NULL);

  return device->backend->maxflow->solve (device, &upload.job, NULL, value);
}

static void
test_hand_over (ScDevice *device)
{
  g_autoptr (ScTestGraph) noise = sc_test_graph_hard (SC_HARD_NOISE, 150);
  g_autoptr (ScTestGraph) spiral = sc_test_graph_hard (SC_HARD_SPIRAL, 400);
  g_auto (ScTestCut) expected = sc_test_graph_solve_by_oracle (noise);
  int64_t value = 0;

  g_assert_cmpint (solve_without_help (noise, device, &value), ==, SC_SOLVE_DONE);
  g_assert_cmpint (value, ==, expected.value);
  g_assert_cmpint (solve_without_help (spiral, device, &value), ==, SC_SOLVE_STALLED);
  assert_matches_oracle (spiral, device, NULL);
}

static void
test_from_the_background (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autoptr (ScBuffer) flow = sc_buffer_new_zeroed (device, 100, 70, 1, SC_ELEMENT (ScEdges));

  /* Small weights give ties, which the mirrored problem would break the other way. */
  for (int i = 0; i < 8; i++)
    {
      g_autoptr (ScTestGraph) graph = sc_test_graph_random (
          rand, flow->width, flow->height, i % 2 == 0 ? 100 : 3, i % 2 == 0 ? 30 : 1);

      graph->mostly_object = TRUE;
      assert_matches_oracle (graph, device, flow);
    }
}

static void
test_warm_start (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (ScBuffer) flow = sc_buffer_new_zeroed (device, 100, 70, 1, SC_ELEMENT (ScEdges));

  for (int i = 0; i < 8; i++)
    {
      g_autoptr (ScTestGraph) graph =
          sc_test_graph_random (rand, flow->width, flow->height, 100, i % 2 == 0 ? 900 : 30);
      assert_matches_oracle (graph, device, flow);
    }
}

static gboolean
count_down (double fraction G_GNUC_UNUSED, gpointer left)
{
  return g_atomic_int_add ((int *) left, -1) > 0;
}

static void
test_cancel_and_resume (ScDevice *device)
{
  g_autoptr (ScTestGraph) graph = sc_test_graph_hard (SC_HARD_STIFF, 150);
  g_autoptr (ScBuffer) flow =
      sc_buffer_new_zeroed (device, graph->width, graph->height, 1, SC_ELEMENT (ScEdges));

  for (int looks = 0; looks < 4; looks++)
    {
      int left = looks;
      g_auto (ScTestCut) cut =
          sc_test_graph_solve (graph, device, flow, &(ScWatch){ count_down, &left });
      g_assert_null (cut.mask);
    }
  assert_matches_oracle (graph, device, flow);
}

static void
test_preflow_cancel_and_resume (void)
{
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);
  g_autoptr (ScTestGraph) graph = sc_test_graph_hard (SC_HARD_STIFF, 150);
  g_autofree ScEdges *flow = g_new0 (ScEdges, (gsize) graph->width * graph->height);
  ScMaxflowJob job = { graph->width, graph->height, graph->terminal, graph->capacity, flow };
  int64_t value = 0;

  for (int looks = 0; looks < 4; looks++)
    {
      int left = looks;

      g_assert_cmpint (sc_preflow_solve (cpu, &job, &(ScWatch){ count_down, &left }, &value), ==,
                       SC_SOLVE_STOPPED);
    }
  assert_preflow_matches_oracle (graph, flow);
}

static void
assert_document_matches_oracle (ScDevice *device, ScDocument *document)
{
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);

  sc_document_set_param (document, SC_PARAM_KEEP_LOOSE_PARTS, TRUE);
  g_autoptr (ScResult) result = sc_pipeline_run (pipeline, document, NULL, NULL, NULL);
  g_autoptr (ScTestGraph) graph = sc_test_graph_download (sc_pipeline_get_graph (pipeline));
  g_auto (ScTestCut) expected = sc_test_graph_solve_by_oracle (graph);
  g_auto (ScTestCut) actual = { result->energy, sc_buffer_download (result->scene.mask) };
  g_assert_true (sc_test_cuts_equal (graph, &actual, &expected));
}

static void
test_photos (ScDevice *device)
{
  static const char *const names[] = { "106024.jpg", "banana1.png", "bike_2008_002772.jpg",
                                       "person3.jpg" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (ScDocument) document = sc_test_load_scribbled ("segmentation", names[i]);
      if (document == NULL)
        return;

      g_autoptr (ScDocument) stiff = sc_document_copy (document);
      sc_document_set_param (stiff, SC_PARAM_LOCALITY, 0);
      sc_document_set_param (stiff, SC_PARAM_SMOOTHNESS, 10);
      assert_document_matches_oracle (device, document);
      assert_document_matches_oracle (device, stiff);
    }
}

static void
test_everyday (ScDevice *device)
{
  for (ScEveryday which = 0; which < SC_N_EVERYDAY; which++)
    {
      g_autoptr (ScDocument) document = sc_test_everyday_document (which, 453);

      assert_document_matches_oracle (device, document);
    }
}

/* Errors of the coarse start would only cost time, so no other test would see them. */
static void
test_enlarged_flow_loses_nothing (ScDevice *device)
{
  enum
  {
    SIDE = 18,
    HALF = SIDE / 2,
    WIDE = 100000
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (6);
  g_autoptr (ScTestGraph) graph = sc_test_graph_random (rand, SIDE, SIDE, 0, 1);
  ScEdges coarse[HALF][HALF] = { 0 };

  for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
    {
      graph->terminal[pixel] = 0;
      graph->capacity[pixel] = (ScEdges){ { WIDE, WIDE, WIDE, WIDE } };
    }
  /* Flow round triangles, which use all four directions. */
  for (int y = 1; y < HALF - 2; y++)
    for (int x = 1; x < HALF - 2; x++)
      {
        int one = g_rand_int_range (rand, -999, 999), other = g_rand_int_range (rand, -999, 999);

        coarse[y][x].to[0] += one + other;
        coarse[y][x + 1].to[2] += one;
        coarse[y][x].to[1] -= one;
        coarse[y][x + 1].to[3] += other;
        coarse[y][x].to[2] -= other;
      }

  g_auto (ScTestUpload) upload = sc_test_graph_upload (graph, device, NULL);
  g_autoptr (ScBuffer) small =
      sc_buffer_new_from_host (device, HALF, HALF, 1, SC_ELEMENT (ScEdges), coarse);

  /* No old flow may show through. */
  sc_device_fill (device, upload.flow->data, 1, upload.flow->size);
  device->backend->maxflow->enlarge_flow (
      device, &(ScEnlargeFlowJob){ HALF, HALF, small->data, upload.job });
  for (int color = 0; color < 2; color++)
    device->backend->maxflow->spread_flow (device,
                                           &(ScSpreadFlowJob){ HALF, SIDE, upload.job, color });

  g_autofree ScEdges *flow = sc_buffer_download (upload.flow);
  ScMaxflowJob on_host = { SIDE, SIDE, graph->terminal, graph->capacity, flow };
  int32_t residuals[SC_DIRECTIONS], carried = 0;

  for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
    {
      g_assert_cmpint (sc_read_residuals (&on_host, pixel % SIDE, pixel / SIDE, residuals), ==, 0);
      carried += ABS (flow[pixel].to[0]);
    }
  g_assert_cmpint (carried, >, 1000);
}

/* With more tiles of excess than a GPU has blocks, most wait. One gap keeps them all alive. */
static void
test_deep_object_with_a_gap (ScDevice *device)
{
  enum
  {
    SIDE = 1600,
    RADIUS = 700,
    GAP = 40
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autoptr (ScTestGraph) graph = sc_test_graph_random (rand, SIDE, SIDE, 20, 2000);
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);

  for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
    {
      double x = pixel % SIDE - SIDE / 2.0, y = floor ((double) pixel / SIDE) - SIDE / 2.0;
      double outside = hypot (x, y) - RADIUS;

      graph->terminal[pixel] += outside < 0 ? 100 : -100;
      for (int edge = 0; edge < SC_STORED_EDGES && fabs (outside) < 2 && fabs (y) > GAP; edge++)
        graph->capacity[pixel].to[edge] /= 100;
    }

  g_auto (ScTestCut) expected = sc_test_graph_solve (graph, cpu, NULL, NULL);
  g_auto (ScTestCut) actual = sc_test_graph_solve (graph, device, NULL, NULL);

  g_assert_cmpint (expected.value, >, 0);
  g_assert_true (sc_test_cuts_equal (graph, &actual, &expected));
}

static double
sum_squared_excess (const ScTestGraph *graph, ScEdges *flow)
{
  ScMaxflowJob job = { graph->width, graph->height, graph->terminal, graph->capacity, flow };
  double sum = 0;

  for (int pixel = 0; pixel < graph->width * graph->height; pixel++)
    {
      int32_t residuals[SC_DIRECTIONS];
      double excess =
          graph->terminal[pixel]
          - sc_read_residuals (&job, pixel % graph->width, pixel / graph->width, residuals);

      for (int direction = 0; direction < SC_DIRECTIONS; direction++)
        g_assert_cmpint (residuals[direction], >=, 0);
      sum += excess * excess;
    }
  return sum;
}

static void
test_evening_out (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (8);
  g_autoptr (ScTestGraph) graph = sc_test_graph_random (rand, 77, 50, 1000, 1000);

  /* A seed could never be evened out. */
  for (int pixel = 0; pixel < graph->width * graph->height; pixel++)
    graph->terminal[pixel] = CLAMP (graph->terminal[pixel], -1000, 1000);

  g_auto (ScTestUpload) upload = sc_test_graph_upload (graph, device, NULL);
  g_autofree ScEdges *before = sc_buffer_download (upload.flow);

  for (int pass = 0; pass < 2; pass++)
    device->backend->maxflow->even_out (device, &(ScEvenOutJob){ upload.job, pass, 6, 2 });

  g_autofree ScEdges *after = sc_buffer_download (upload.flow);
  g_assert_cmpfloat (sum_squared_excess (graph, after), <, sum_squared_excess (graph, before) / 50);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/maxflow/random", test_random);
  sc_test_add_on_devices ("/maxflow/hard", test_hard);
  sc_test_add_on_devices ("/maxflow/warm-start", test_warm_start);
  sc_test_add_on_gpu ("/maxflow/from-the-background", test_from_the_background);
  sc_test_add_on_devices ("/maxflow/cancel-and-resume", test_cancel_and_resume);
  g_test_add_func ("/maxflow/preflow-cancel-and-resume", test_preflow_cancel_and_resume);
  sc_test_add_on_devices ("/maxflow/photos", test_photos);
  sc_test_add_on_devices ("/maxflow/everyday", test_everyday);
  sc_test_add_on_devices ("/maxflow/enlarged-flow-loses-nothing", test_enlarged_flow_loses_nothing);
  sc_test_add_on_gpu ("/maxflow/deep-object-with-a-gap", test_deep_object_with_a_gap);
  sc_test_add_on_gpu ("/maxflow/evening-out", test_evening_out);
  sc_test_add_on_gpu ("/maxflow/hand-over", test_hand_over);
  return g_test_run ();
}
