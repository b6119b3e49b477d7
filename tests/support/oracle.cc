#include "tests/support/oracle.h"

/* The shared library has no variant with 64-bit totals. */
#define MAXFLOW_INCLUDE_TEMPLATE_IMPLEMENTATION
#include <maxflow.h>

using Graph = maxflow::Graph<int, int, int64_t>;

int64_t
sc_oracle_solve (const ScMaxflowJob *job, double *seconds)
{
  int pixels = job->width * job->height;
  Graph graph (pixels, SC_STORED_EDGES * pixels);

  graph.add_node (pixels);
  for (int pixel = 0; pixel < pixels; pixel++)
    {
      graph.add_tweights (pixel, MAX (job->terminal[pixel], 0), MAX (-job->terminal[pixel], 0));
      for (int edge = 0; edge < SC_STORED_EDGES; edge++)
        if (int capacity = job->capacity[pixel].to[edge]; capacity > 0)
          graph.add_edge (pixel, pixel + sc_direction_y (edge) * job->width + sc_direction_x (edge),
                          capacity, capacity);
    }

  gint64 start = g_get_monotonic_time ();
  int64_t value = graph.maxflow ();
  if (seconds != nullptr)
    *seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;

  for (int pixel = 0; pixel < pixels; pixel++)
    job->mask[pixel] = graph.what_segment (pixel) == Graph::SOURCE ? 255 : 0;
  return value;
}
