#include "tests/support/graphs.h"

#include <stdlib.h>

#include "gpu/maxflow/solve.h"
#include "tests/support/oracle.h"

static ScTestGraph *
new_graph (int width, int height)
{
  ScTestGraph *graph = g_new0 (ScTestGraph, 1);

  graph->width = width;
  graph->height = height;
  graph->terminal = g_new0 (int32_t, (gsize) width * height);
  graph->capacity = g_new0 (ScEdges, (gsize) width * height);
  return graph;
}

void
sc_test_graph_free (ScTestGraph *graph)
{
  g_free (graph->terminal);
  g_free (graph->capacity);
  g_free (graph);
}

static void
set_edge (ScTestGraph *graph, int x, int y, int edge, int capacity)
{
  if (sc_inside (x + sc_direction_x (edge), y + sc_direction_y (edge), graph->width, graph->height))
    graph->capacity[sc_index (x, y, graph->width)].to[edge] = capacity;
}

ScTestGraph *
sc_test_graph_random (GRand *rand, int width, int height, int max_terminal, int max_capacity)
{
  ScTestGraph *graph = new_graph (width, height);

  for (int pixel = 0; pixel < width * height; pixel++)
    {
      int terminal = g_rand_int_range (rand, -max_terminal, max_terminal + 1);
      gboolean seeded = g_rand_int_range (rand, 0, 500) == 0;
      graph->terminal[pixel] = !seeded        ? terminal
                               : terminal > 0 ? SC_MAX_TERMINAL
                                              : -SC_MAX_TERMINAL;
      for (int edge = 0; edge < SC_STORED_EDGES; edge++)
        set_edge (graph, pixel % width, pixel / width, edge,
                  g_rand_int_range (rand, 0, max_capacity + 1));
    }
  return graph;
}

const char *
sc_hard_case_name (ScHardCase which)
{
  static const char *const names[] = { "flat", "spiral", "corridors", "noise", "stiff" };

  return names[which];
}

/* Square rings three pixels apart, each broken once and bridged to the next. */
static gboolean
on_spiral (int x, int y, int side)
{
  int ring = MIN (MIN (x, y), MIN (side - 1 - x, side - 1 - y));

  if (x < side / 2 && x <= y && y - x <= 3 && y < side / 2 - 3)
    {
      if (x % 3 == 0 && y > x && y < x + 3)
        return FALSE;
      if (y % 3 == 0)
        return TRUE;
    }
  return ring % 3 == 0;
}

/* Rows joined at alternate ends. */
static gboolean
on_serpentine (int x, int y, int side)
{
  return y % 3 == 0 || x == (y / 3 % 2 == 0 ? side - 1 : 0);
}

static ScTestGraph *
maze (gboolean (*on_path) (int x, int y, int side), int side, int end_x, int end_y)
{
  ScTestGraph *graph = new_graph (side, side);

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      for (int edge = 0; edge < SC_STORED_EDGES; edge++)
        if (on_path (x, y, side)
            && on_path (x + sc_direction_x (edge), y + sc_direction_y (edge), side))
          set_edge (graph, x, y, edge, 900 + (7 * x + 13 * y) % 100);
  graph->terminal[0] = SC_MAX_TERMINAL;
  graph->terminal[sc_index (end_x, end_y, side)] = -SC_MAX_TERMINAL;
  return graph;
}

/* Even edges, a short stroke of each label, and a pull of `bias` plus or minus `spread`. */
static ScTestGraph *
plain (int side, int capacity, int bias, int spread)
{
  ScTestGraph *graph = new_graph (side, side);
  g_autoptr (GRand) rand = g_rand_new_with_seed (side);

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      {
        int pull = (2 * x < side ? bias : -bias) + g_rand_int_range (rand, -spread, spread + 1);
        gboolean stroke = abs (2 * y - side) < side / 2;
        graph->terminal[sc_index (x, y, side)] = stroke && x == side / 4       ? SC_MAX_TERMINAL
                                                 : stroke && x == 3 * side / 4 ? -SC_MAX_TERMINAL
                                                                               : pull;
        for (int edge = 0; edge < SC_STORED_EDGES; edge++)
          set_edge (graph, x, y, edge, edge % 2 == 0 ? capacity : capacity * 7 / 10);
      }
  return graph;
}

ScTestGraph *
sc_test_graph_hard (ScHardCase which, int side)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (side);

  switch (which)
    {
    case SC_HARD_FLAT:
      return plain (side, 1600, 0, 0);
    case SC_HARD_SPIRAL:
      return maze (on_spiral, side, (side / 2 - 6) / 3 * 3, (side / 2 - 6) / 3 * 3);
    case SC_HARD_CORRIDORS:
      return maze (on_serpentine, side, side / 2, (side - 1) / 3 * 3);
    case SC_HARD_NOISE:
      return sc_test_graph_random (rand, side, side, 100, 1600);
    default:
      return plain (side, 32000, 10, 100);
    }
}

ScTestGraph *
sc_test_graph_download (const ScGraph *source)
{
  ScTestGraph *graph = new_graph (source->flow->width, source->flow->height);

  sc_device_download (source->flow->device, graph->terminal, source->terminal->data,
                      source->terminal->size);
  sc_device_download (source->flow->device, graph->capacity, source->capacity->data,
                      source->capacity->size);
  return graph;
}

ScTestCut
sc_test_graph_solve_by_oracle (const ScTestGraph *graph)
{
  ScTestCut cut = { .mask = g_malloc ((gsize) graph->width * graph->height) };
  ScMaxflowJob job = {
    graph->width, graph->height, graph->terminal, graph->capacity, NULL, cut.mask
  };

  cut.value = sc_oracle_solve (&job, &cut.seconds);
  return cut;
}

ScTestUpload
sc_test_graph_upload (const ScTestGraph *graph, ScDevice *device, ScBuffer *flow)
{
  int width = graph->width, height = graph->height;
  ScTestUpload upload = {
    sc_buffer_new_from_host (device, width, height, 1, SC_ELEMENT (int32_t), graph->terminal),
    sc_buffer_new_from_host (device, width, height, 1, SC_ELEMENT (ScEdges), graph->capacity),
    flow != NULL ? sc_buffer_ref (flow)
                 : sc_buffer_new_zeroed (device, width, height, 1, SC_ELEMENT (ScEdges)),
    sc_buffer_new (device, width, height, 1, SC_ELEMENT (uint8_t)),
  };

  upload.job = (ScMaxflowJob){ width,
                               height,
                               upload.terminal->data,
                               upload.capacity->data,
                               upload.flow->data,
                               upload.mask->data,
                               graph->mostly_object,
                               flow == NULL };
  return upload;
}

void
sc_test_upload_clear (ScTestUpload *upload)
{
  sc_buffer_unref (upload->terminal);
  sc_buffer_unref (upload->capacity);
  sc_buffer_unref (upload->flow);
  sc_buffer_unref (upload->mask);
}

ScTestCut
sc_test_graph_solve (const ScTestGraph *graph, ScDevice *device, ScBuffer *warm_flow,
                     const ScWatch *watch)
{
  g_auto (ScTestUpload) upload = sc_test_graph_upload (graph, device, warm_flow);
  ScTestCut cut = { 0 };

  sc_device_fill (device, upload.mask->data, 0x55, upload.mask->size);
  sc_device_finish (device, NULL);
  gint64 start = g_get_monotonic_time ();
  gboolean done = sc_maxflow_solve (device, &upload.job, watch, &cut.value);
  sc_device_finish (device, NULL);
  cut.seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
  cut.mask = done ? sc_buffer_download (upload.mask) : NULL;
  return cut;
}

gboolean
sc_test_cuts_equal (const ScTestGraph *graph, const ScTestCut *one, const ScTestCut *other)
{
  return one->mask != NULL && other->mask != NULL && one->value == other->value
         && memcmp (one->mask, other->mask, (gsize) graph->width * graph->height) == 0;
}
