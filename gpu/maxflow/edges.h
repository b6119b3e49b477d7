/* Single edges of the residual graph, for the two CPU solvers. */
#pragma once

#include "gpu/maxflow/maxflow.h"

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

/* Removes the lowest direction from a set and returns it. */
SC_INLINE int
sc_pop_direction (unsigned *directions)
{
  int direction = __builtin_ctz (*directions);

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
