/* Single edges of the residual graph, for the two CPU solvers. */
#pragma once

#include "gpu/maxflow/maxflow-math.h"

/* How far each direction's neighbour is in the arrays. */
SC_INLINE void
sc_direction_steps (int width, int step[SC_DIRECTIONS])
{
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    step[direction] = sc_direction_y (direction) * width + sc_direction_x (direction);
}

/* A set of directions has one bit for each. */
SC_INLINE unsigned
sc_open_directions (const int32_t residual[SC_DIRECTIONS])
{
  unsigned open = 0;

  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    open |= (unsigned) (residual[direction] > 0) << direction;
  return open;
}

/* A pixel's stored edges as one vector. */
typedef int32_t ScEdgeLanes __attribute__ ((vector_size (sizeof (ScEdges)), may_alias));

/* The edges that end at a pixel off the border, from west, north-west, north and north-east. */
SC_INLINE ScEdgeLanes
sc_edges_into (const ScEdges *own, int width)
{
  return (ScEdgeLanes){ own[-1].to[0], own[-width - 1].to[1], own[-width].to[2],
                        own[-width + 1].to[3] };
}

/* Returns the pixel's excess, and the directions that can carry more flow. */
SC_INLINE int32_t
sc_read_excess (const ScMaxflowJob *graph, int x, int y, unsigned *open)
{
  ptrdiff_t pixel = sc_index (x, y, graph->width);

  if (x == 0 || y == 0 || x == graph->width - 1)
    {
      int32_t residuals[SC_DIRECTIONS], outflow = sc_read_residuals (graph, x, y, residuals);

      *open = sc_open_directions (residuals);
      return graph->terminal[pixel] - outflow;
    }

  const ScEdgeLanes bits = { 1, 2, 4, 8 };
  ScEdgeLanes out = *(const ScEdgeLanes *) &graph->flow[pixel],
              in = sc_edges_into (&graph->flow[pixel], graph->width), gain = in - out;
  ScEdgeLanes ways =
      ((*(const ScEdgeLanes *) &graph->capacity[pixel] > out) & bits)
      | ((sc_edges_into (&graph->capacity[pixel], graph->width) > -in) & bits << SC_STORED_EDGES);

  *open = ways[0] | ways[1] | ways[2] | ways[3];
  return graph->terminal[pixel] + gain[0] + gain[1] + gain[2] + gain[3];
}

/* Removes the lowest direction from a set and returns it. */
SC_INLINE int
sc_pop_direction (unsigned *directions)
{
  int direction = sc_lowest_bit (*directions);

  *directions &= *directions - 1;
  return direction;
}

/* In these two, `to` is the neighbour of `from` in `direction`. */
SC_INLINE int32_t
sc_residual (const ScMaxflowJob *graph, int32_t from, int32_t to, int direction)
{
  gboolean stored = direction < SC_STORED_EDGES;
  int32_t owner = stored ? from : to;
  int32_t flow = graph->flow[owner].to[direction % SC_STORED_EDGES];

  return graph->capacity[owner].to[direction % SC_STORED_EDGES] + (stored ? -flow : flow);
}

SC_INLINE void
sc_add_flow (const ScMaxflowJob *graph, int32_t from, int32_t to, int direction, int32_t amount)
{
  gboolean stored = direction < SC_STORED_EDGES;

  graph->flow[stored ? from : to].to[direction % SC_STORED_EDGES] += stored ? amount : -amount;
}
