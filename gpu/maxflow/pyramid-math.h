/* Between a grid and one of half its size, whose flow is most of the answer.
 *
 * The fine grid holds four copies of the coarse one, one for each pixel of a 2x2 block, in which an
 * edge takes two steps. A quarter of the coarse flow on each copy loses nothing on the way. */
#pragma once

#include "gpu/maxflow/maxflow-math.h"

#define SC_BLOCK_PIXELS 4

/* A coarse edge is at most this much wider than its first copy, so that thin walls stay shut. */
#define SC_MOST_WIDENING 20
#define SC_OVERRELAXATION 1.5f

SC_INLINE int32_t
sc_capacity_or_none (const ScMaxflowJob *graph, int x, int y, int edge)
{
  return sc_inside (x, y, graph->width, graph->height)
             ? graph->capacity[sc_index (x, y, graph->width)].to[edge]
             : 0;
}

SC_INLINE void
sc_reduce_graph_at (const ScReduceGraphJob *job, int x, int y)
{
  const ScMaxflowJob *fine = &job->fine;
  int32_t terminal = 0;
  ScEdges capacity;

  SC_UNROLL
  for (int i = 0; i < SC_BLOCK_PIXELS; i++)
    if (2 * x + i % 2 < fine->width && 2 * y + i / 2 < fine->height)
      terminal += fine->terminal[sc_index (2 * x + i % 2, 2 * y + i / 2, fine->width)];
  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    {
      int32_t steps[2] = { 0, 0 }, widest = SC_MAX_CAPACITY;

      SC_UNROLL
      for (int i = 0; i < 2 * SC_BLOCK_PIXELS; i++)
        {
          int step = i / SC_BLOCK_PIXELS, copy = i % SC_BLOCK_PIXELS;
          int32_t width =
              sc_capacity_or_none (fine, 2 * x + copy % 2 + step * sc_direction_x (edge),
                                   2 * y + copy / 2 + step * sc_direction_y (edge), edge);

          steps[step] += width;
          widest = copy == 0 ? sc_min (widest, SC_MOST_WIDENING * width) : widest;
        }
      /* Two copies share each fine edge. */
      capacity.to[edge] = sc_min (sc_min (steps[0], steps[1]) / 2, widest);
    }
  job->terminal[sc_index (x, y, job->width)] =
      sc_clamp (terminal, -SC_MAX_TERMINAL, SC_MAX_TERMINAL);
  job->capacity[sc_index (x, y, job->width)] = capacity;
}

/* The six edges among a square's four pixels: from, to, and the direction. */
#define SC_SQUARE_EDGES 6

SC_INLINE int
sc_square_edge_from (int nth)
{
  return 0x101020 >> 4 * nth & 3;
}

SC_INLINE int
sc_square_edge_to (int nth)
{
  return 0x233231 >> 4 * nth & 3;
}

SC_INLINE int
sc_square_edge_direction (int nth)
{
  return 0x312200 >> 4 * nth & 3;
}

typedef struct
{
  int32_t flow, capacity;
  float resistance;
} ScWire;

/* Turns flow round a triangle, from a direct edge to a detour or back, to the least resistance. */
SC_INLINE void
sc_ease_triangle (ScWire *first, ScWire *second, ScWire *direct)
{
  float pressure = (float) direct->flow * direct->resistance
                   - (float) first->flow * first->resistance
                   - (float) second->flow * second->resistance;
  int32_t most = sc_min (sc_min (first->capacity - first->flow, second->capacity - second->flow),
                         direct->capacity + direct->flow),
          least = -sc_min (sc_min (first->capacity + first->flow, second->capacity + second->flow),
                           direct->capacity - direct->flow);
  int32_t turned =
      sc_clamp ((int32_t) (SC_OVERRELAXATION * pressure
                           / (first->resistance + second->resistance + direct->resistance)),
                least, most);

  first->flow += turned;
  second->flow += turned;
  direct->flow -= turned;
}

/* A solver fills some edges and leaves their neighbours empty. Spread out, the same flow leaves
 * room everywhere, so that the finer grid can mend its errors on the spot. The squares of one
 * color of a chessboard share no edge. */
SC_INLINE void
sc_spread_flow_at (const ScSpreadFlowJob *job, int half_x, int y)
{
  const ScMaxflowJob *graph = &job->graph;
  int x = 2 * half_x + (y + job->color) % 2;
  if (x + 1 >= graph->width || y + 1 >= graph->height)
    return;

  ptrdiff_t owners[SC_SQUARE_EDGES];
  ScWire wires[SC_SQUARE_EDGES];
  int32_t any_flow = 0;

  SC_UNROLL
  for (int i = 0; i < SC_SQUARE_EDGES; i++)
    {
      owners[i] =
          sc_index (x + sc_square_edge_from (i) % 2, y + sc_square_edge_from (i) / 2, graph->width);
      any_flow |= wires[i].flow = graph->flow[owners[i]].to[sc_square_edge_direction (i)];
    }
  if (any_flow == 0)
    return;

  SC_UNROLL
  for (int i = 0; i < SC_SQUARE_EDGES; i++)
    {
      float width =
          (float) (wires[i].capacity = graph->capacity[owners[i]].to[sc_square_edge_direction (i)]);

      wires[i].resistance = 1.0f / (width * width + 1.0f);
    }
  sc_ease_triangle (&wires[0], &wires[3], &wires[4]);
  sc_ease_triangle (&wires[2], &wires[1], &wires[4]);
  sc_ease_triangle (&wires[0], &wires[5], &wires[2]);
  sc_ease_triangle (&wires[5], &wires[1], &wires[3]);
  SC_UNROLL
  for (int i = 0; i < SC_SQUARE_EDGES; i++)
    graph->flow[owners[i]].to[sc_square_edge_direction (i)] = wires[i].flow;
}

/* The coarse flows that reach a block: the row above, and its own, from the left. */
typedef struct
{
  ScEdges at[2][3];
} ScFlowsAround;

/* What the two copies that use a fine edge bring to it, as far as it fits. (dx, dy) is its start,
 * from the block's corner. */
SC_INLINE int32_t
sc_enlarged_flow (const ScFlowsAround *around, int dx, int dy, int edge, int32_t capacity)
{
  int32_t flow = 0;

  SC_UNROLL
  for (int step = 0; step < 2; step++)
    {
      int x = 2 + dx - step * sc_direction_x (edge), y = 2 + dy - step * sc_direction_y (edge);

      /* The four shares round so that they add up. */
      flow += (around->at[y / 2][x / 2].to[edge] + x % 2 + 2 * (y % 2)) >> 2;
    }
  return sc_clamp (flow, -capacity, capacity);
}

/* Fills a block, and lets its pixels' surpluses and debts cancel. */
SC_INLINE void
sc_fill_block (const ScMaxflowJob *fine, int x, int y, const ScFlowsAround *around,
               int32_t excess[SC_BLOCK_PIXELS], ScEdges flows[SC_BLOCK_PIXELS])
{
  SC_UNROLL
  for (int i = 0; i < SC_BLOCK_PIXELS * SC_STORED_EDGES; i++)
    {
      int pixel = i / SC_STORED_EDGES, edge = i % SC_STORED_EDGES, dx = pixel % 2, dy = pixel / 2;
      int from_x = dx - sc_direction_x (edge), from_y = dy - sc_direction_y (edge);

      flows[pixel].to[edge] = sc_enlarged_flow (
          around, dx, dy, edge, sc_capacity_or_none (fine, 2 * x + dx, 2 * y + dy, edge));
      excess[pixel] +=
          sc_enlarged_flow (around, from_x, from_y, edge,
                            sc_capacity_or_none (fine, 2 * x + from_x, 2 * y + from_y, edge))
          - flows[pixel].to[edge];
    }
  SC_UNROLL
  for (int i = 0; i < SC_SQUARE_EDGES; i++)
    {
      int from = sc_square_edge_from (i), to = sc_square_edge_to (i),
          edge = sc_square_edge_direction (i);
      int32_t capacity = sc_capacity_or_none (fine, 2 * x + from % 2, 2 * y + from / 2, edge),
              flow = flows[from].to[edge];
      int32_t amount =
          sc_clamp (sc_clamp (excess[from], sc_min (-excess[to], 0), sc_max (-excess[to], 0)),
                    -capacity - flow, capacity - flow);

      flows[from].to[edge] += amount;
      excess[from] -= amount;
      excess[to] += amount;
    }
}

SC_INLINE void
sc_enlarge_flow_at (const ScEnlargeFlowJob *job, int x, int y)
{
  const ScMaxflowJob *fine = &job->fine;
  const ScEdges none = { { 0, 0, 0, 0 } };
  ScEdges flows[SC_BLOCK_PIXELS] = { none, none, none, none };
  ScFlowsAround around;
  int32_t excess[SC_BLOCK_PIXELS], any_flow = 0, mixed_signs = 0;

  SC_UNROLL
  for (int i = 0; i < 6; i++)
    {
      ScEdges flow = around.at[i / 3][i % 3] =
          sc_inside (x + i % 3 - 1, y + i / 3 - 1, job->width, job->height)
              ? job->flow[sc_index (x + i % 3 - 1, y + i / 3 - 1, job->width)]
              : none;

      any_flow |= flow.to[0] | flow.to[1] | flow.to[2] | flow.to[3];
    }
  SC_UNROLL
  for (int i = 0; i < SC_BLOCK_PIXELS; i++)
    {
      excess[i] = fine->terminal[sc_index (sc_min (2 * x + i % 2, fine->width - 1),
                                           sc_min (2 * y + i / 2, fine->height - 1), fine->width)];
      mixed_signs |= (excess[i] ^ excess[0]) < 0;
    }
  if (any_flow != 0 || mixed_signs)
    sc_fill_block (fine, x, y, &around, excess, flows);
  SC_UNROLL
  for (int i = 0; i < SC_BLOCK_PIXELS; i++)
    if (2 * x + i % 2 < fine->width && 2 * y + i / 2 < fine->height)
      fine->flow[sc_index (2 * x + i % 2, 2 * y + i / 2, fine->width)] = flows[i];
}
