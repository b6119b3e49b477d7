/* Reading the residual graph, for all solvers. */
#pragma once

#include "gpu/maxflow/maxflow.h"

/* Fills what the pixel can still send in each direction, and returns its net outflow. */
SC_INLINE int32_t
sc_read_residuals (const ScMaxflowJob *job, int x, int y, int32_t residual[SC_DIRECTIONS])
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScEdges capacity = job->capacity[pixel], flow = job->flow[pixel];
  int32_t outflow = 0;

  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    {
      int from_x = x - sc_direction_x (edge), from_y = y - sc_direction_y (edge);
      int exists = sc_inside (from_x, from_y, job->width, job->height);

      /* Loads that hang on no branch can all be under way at once. */
      ptrdiff_t from = exists ? sc_index (from_x, from_y, job->width) : pixel;
      int32_t inflow = job->flow[from].to[edge], from_capacity = job->capacity[from].to[edge];

      residual[edge] = capacity.to[edge] - flow.to[edge];
      residual[sc_opposite (edge)] = exists ? from_capacity + inflow : 0;
      outflow += flow.to[edge] - (exists ? inflow : 0);
    }
  return outflow;
}

SC_INLINE void
sc_clip_flow_at (const ScMaxflowJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScEdges capacity = job->capacity[pixel];
  ScEdges flow = job->flow[pixel];
  int32_t changed = 0;

  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    {
      int32_t clipped = sc_clamp (flow.to[edge], -capacity.to[edge], capacity.to[edge]);
      changed |= clipped ^ flow.to[edge];
      flow.to[edge] = clipped;
    }
  if (changed != 0)
    job->flow[pixel] = flow;
}

/* A pixel's share of the maximum flow: what the object terminal offers it, less what is left. */
SC_INLINE int32_t
sc_flow_value_share (int32_t terminal, int32_t excess)
{
  return sc_max (terminal, 0) - sc_max (excess, 0);
}
