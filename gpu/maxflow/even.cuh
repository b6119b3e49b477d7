/* Evens out the excess of neighbours, as far as their edge allows. That is coordinate descent on
 * the sum of its squares, and where that is least, its sign is the cut (Chambolle, "Total Variation
 * Minimization and a Class of Binary MRF Models", 2005).
 *
 * Push-relabel leaves excess heaped up at the cut and none behind it. Evened out, every pixel has
 * some in hand for the errors of a finer grid. */
#pragma once

#include "gpu/maxflow/tiles.cuh"

/* A thread keeps the edges of a square of 2x2 pixels, its corners, in registers. */
constexpr int CORNERS = 4, SQUARES_ACROSS = TILE / 2, SQUARES = SQUARES_ACROSS * SQUARES_ACROSS;

/* The share of a difference that moves. More than half gets further, but can turn a sign. */
constexpr float BOLD_GAIN = 0.8f, CALM_GAIN = 0.5f;

using SquareExcess = int32_t[CORNERS][SQUARES];

/* (dx, dy) may lead out of the square. Out of the tile it wraps round, over no capacity. */
static __device__ int32_t &
excess_at (SquareExcess &excess, int dx, int dy)
{
  return excess[2 * (dy & 1) + (dx & 1)]
               [(threadIdx.x + (dy >> 1) * SQUARES_ACROSS + (dx >> 1)) % SQUARES];
}

static __device__ int2
corner_in_tile (int corner)
{
  return { (int) threadIdx.x % SQUARES_ACROSS * 2 + corner % 2,
           (int) threadIdx.x / SQUARES_ACROSS * 2 + corner / 2 };
}

static __device__ int2
corner_in_image (const ScEvenOutJob &job, int corner)
{
  int shift = job.is_staggered ? TILE / 2 : 0;

  return { (int) blockIdx.x * TILE - shift + corner_in_tile (corner).x,
           (int) blockIdx.y * TILE - shift + corner_in_tile (corner).y };
}

struct Corner
{
  ScEdges flow, capacity; /* zero on edges that leave the tile */
};

static __device__ Corner
load_corner (const ScEvenOutJob &job, int corner, SquareExcess &excess)
{
  const ScMaxflowJob &graph = job.graph;
  int2 at = corner_in_tile (corner), pixel = corner_in_image (job, corner);
  int2 nearest = { sc_clamp (pixel.x, 0, graph.width - 1),
                   sc_clamp (pixel.y, 0, graph.height - 1) };
  ptrdiff_t index = sc_index (nearest.x, nearest.y, graph.width);
  Corner loaded = { graph.flow[index], graph.capacity[index] };

  excess_at (excess, corner % 2, corner / 2) = read_node (graph, nearest).excess;
  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    if (!sc_inside (pixel.x, pixel.y, graph.width, graph.height)
        || !sc_inside (at.x + sc_direction_x (edge), at.y + sc_direction_y (edge), TILE, TILE))
      loaded.flow.to[edge] = loaded.capacity.to[edge] = 0;
  return loaded;
}

static __device__ void
store_corner (const ScEvenOutJob &job, int corner, const Corner &own)
{
  int2 pixel = corner_in_image (job, corner);
  if (!sc_inside (pixel.x, pixel.y, job.graph.width, job.graph.height))
    return;

  ScEdges &stored = job.graph.flow[sc_index (pixel.x, pixel.y, job.graph.width)], flow = stored;

  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    flow.to[edge] = own.capacity.to[edge] > 0 ? own.flow.to[edge] : flow.to[edge];
  stored = flow;
}

/* Half of the edges of one direction share no pixel: those from even rows, say. */
static __device__ __forceinline__ void
even_out_half (Corner corners[CORNERS], SquareExcess &excess, int edge, int half, float gain)
{
  __syncthreads ();
  SC_UNROLL
  for (int nth = 0; nth < 2; nth++)
    {
      int dx = edge == 0 ? half : nth, dy = edge == 0 ? nth : half;
      int32_t &from = excess_at (excess, dx, dy),
              &to = excess_at (excess, dx + sc_direction_x (edge), dy + sc_direction_y (edge));
      int32_t here = from, there = to, capacity = corners[2 * dy + dx].capacity.to[edge];
      int32_t &flow = corners[2 * dy + dx].flow.to[edge];
      int32_t moved =
          sc_clamp (flow + (int32_t) (gain * (float) (here - there)), -capacity, capacity) - flow;

      flow += moved;
      from = here - moved;
      to = there + moved;
    }
}

/* One block a tile. */
static __global__ void
__launch_bounds__ (SQUARES) even_out_kernel (const __grid_constant__ ScEvenOutJob job)
{
  constexpr int straight_first[SC_STORED_EDGES] = { 0, 2, 1, 3 };
  __shared__ SquareExcess excess;
  Corner corners[CORNERS];

  SC_UNROLL
  for (int corner = 0; corner < CORNERS; corner++)
    corners[corner] = load_corner (job, corner, excess);
  for (int sweep = 0; sweep < job.bold_sweeps + job.calm_sweeps; sweep++)
    {
      SC_UNROLL
      for (int step = 0; step < 2 * SC_STORED_EDGES; step++)
        even_out_half (corners, excess, straight_first[step / 2], step % 2,
                       sweep < job.bold_sweeps ? BOLD_GAIN : CALM_GAIN);
    }
  SC_UNROLL
  for (int corner = 0; corner < CORNERS; corner++)
    store_corner (job, corner, corners[corner]);
}

static void
even_out (ScDevice *device, const ScEvenOutJob *job)
{
  int shift = job->is_staggered ? TILE / 2 : 0;

  sc_cuda_launch (device, even_out_kernel,
                  dim3 (sc_div_up (job->graph.width + shift, TILE),
                        sc_div_up (job->graph.height + shift, TILE)),
                  SQUARES, *job);
}
