/* Pushing and relabelling inside one tile, without locks (Hong, "A Lock-free Multi-threaded
 * Algorithm for the Maximum Flow Problem", 2008).
 *
 * Pixels, and whole tiles, see old heights of their neighbours. That can send flow the wrong way
 * but never loses any: amounts move by atomic adds, and others can only increase the excess and
 * the residuals that a pixel has read. */
#pragma once

#include "gpu/cut/maxflow-tiles.cuh"

/* Where a multiprocessor holds 2048 threads, a second tile hides the first one's loads. */
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
constexpr int TILES_PER_PROCESSOR = 2;
#else
constexpr int TILES_PER_PROCESSOR = 1;
#endif

/* Heights are scaled by SC_DIRECTIONS here, so that one minimum also finds its direction. */
struct TileState
{
  int height[CELLS];
  int32_t residual[SC_DIRECTIONS][TILE_PIXELS];
  int32_t excess[TILE_PIXELS];
  unsigned open[TILE_PIXELS];
  unsigned wake;
};

/* Straight edges are the wider ones, so they win ties. */
static __device__ int
direction_of_rank (int rank)
{
  return 2 * (rank % 4) + rank / 4;
}

/* Crosses into another tile, whose state is in global memory. */
static __device__ void
push_out_of_tile (const Solver &solver, TileState &shared, ptrdiff_t pixel, int cell, int direction,
                  int32_t amount)
{
  ptrdiff_t neighbour =
      pixel + sc_direction_y (direction) * solver.graph.width + sc_direction_x (direction);
  bool stored = direction < SC_STORED_EDGES;

  atomicAdd (&solver.graph.flow[stored ? pixel : neighbour].to[direction % SC_STORED_EDGES],
             stored ? amount : -amount);
  atomicAdd (&solver.excess[neighbour], amount);
  atomicOr (&shared.wake, owner_of_cell (cell + cell_step (direction)));
}

static __device__ bool
stays_in_tile (int direction)
{
  return sc_inside (threadIdx.x % TILE + sc_direction_x (direction),
                    threadIdx.x / TILE + sc_direction_y (direction), TILE, TILE);
}

/* Relabels this thread's pixel, and pushes to its lowest neighbour if it has excess. Pixels
 * without excess relabel too, which keeps the slope true ahead of the flow.
 *
 * The plain reads race with the neighbours' writes, harmlessly: see the top of the file. A bit of
 * `open` that is lost in a race comes back with the next survey. */
static __device__ bool
step_pixel (const Solver &solver, TileState &shared, ptrdiff_t pixel, int cell, int ceiling)
{
  int own = threadIdx.x;
  int32_t excess = shared.excess[own];
  if (excess < 0 || shared.height[cell] == DEAD * SC_DIRECTIONS)
    return false;

  unsigned open = shared.open[own];
  int lowest = (DEAD - 1) * SC_DIRECTIONS;
  SC_UNROLL
  for (int rank = 0; rank < SC_DIRECTIONS; rank++)
    if (open >> direction_of_rank (rank) & 1)
      lowest = min (lowest, shared.height[cell + cell_step (direction_of_rank (rank))] + rank);

  int height = (lowest | (SC_DIRECTIONS - 1)) + 1;
  shared.height[cell] = height;
  if (excess == 0 || height >= ceiling * SC_DIRECTIONS)
    return false;

  int direction = direction_of_rank (lowest & (SC_DIRECTIONS - 1));
  int32_t room = shared.residual[direction][own], amount = min (excess, room);
  atomicSub (&shared.excess[own], amount);
  atomicSub (&shared.residual[direction][own], amount);
  if (amount == room)
    atomicAnd (&shared.open[own], ~(1u << direction));

  if (stays_in_tile (direction))
    {
      int neighbour = own + sc_direction_y (direction) * TILE + sc_direction_x (direction);
      atomicAdd (&shared.excess[neighbour], amount);
      atomicAdd (&shared.residual[sc_opposite (direction)][neighbour], amount);
      atomicOr (&shared.open[neighbour], 1u << sc_opposite (direction));
    }
  else
    push_out_of_tile (solver, shared, pixel, cell, direction, amount);
  return true;
}

/* One block a wanted tile, one thread a pixel, one warp a row. Excess at or above the height
 * `ceiling` waits for a later phase. */
static __global__ void
__launch_bounds__ (TILE_PIXELS, TILES_PER_PROCESSOR)
    discharge_kernel (const __grid_constant__ Solver solver, int max_hops, int max_steps,
                      int ceiling)
{
  __shared__ TileState shared;
  int own = threadIdx.x, cell = cell_at (own % TILE, own / TILE);
  __shared__ Visit next;

  for (long long deadline = 0; begin_visit (solver.queue, next, deadline);)
    {
      Visit visit = next;
      Tile tile = tile_at (solver, visit.tile);
      ptrdiff_t pixel = pixel_of_cell (solver, tile, cell);
      int32_t first_residual[SC_DIRECTIONS] = {}, first_excess = 0;

      if (pixel >= 0)
        {
          first_excess = solver.excess[pixel];
          sc_read_residuals (&solver.graph, tile.x + own % TILE, tile.y + own / TILE,
                             first_residual);
        }
      for (int halo_cell = own; halo_cell < CELLS; halo_cell += TILE_PIXELS)
        {
          ptrdiff_t halo_pixel = pixel_of_cell (solver, tile, halo_cell);
          shared.height[halo_cell] =
              (halo_pixel < 0 ? DEAD : solver.height[halo_pixel]) * SC_DIRECTIONS;
        }
      SC_UNROLL
      for (int direction = 0; direction < SC_DIRECTIONS; direction++)
        shared.residual[direction][own] = first_residual[direction];
      shared.excess[own] = first_excess;
      shared.open[own] = sc_open_directions (first_residual);
      if (own == 0)
        shared.wake = 0;
      __syncthreads ();

      bool tile_active = true;
      for (int step = 0; step < max_steps && tile_active; step++)
        tile_active = __syncthreads_or (step_pixel (solver, shared, pixel, cell, ceiling));

      if (pixel >= 0)
        solver.height[pixel] = shared.height[cell] / SC_DIRECTIONS;
      if (shared.excess[own] != first_excess)
        atomicAdd (&solver.excess[pixel], shared.excess[own] - first_excess);
      SC_UNROLL
      for (int edge = 0; edge < SC_STORED_EDGES; edge++)
        if (shared.residual[edge][own] != first_residual[edge] && stays_in_tile (edge))
          atomicAdd (&solver.graph.flow[pixel].to[edge],
                     first_residual[edge] - shared.residual[edge][own]);
      int wakes = tile_around (solver, visit.tile, shared.wake | (tile_active ? THIS_TILE : 0));

      if (wakes != NO_TILE || own == WARP)
        solver.moved[own == WARP ? visit.tile : wakes] = true;
      __syncthreads ();
      if (own < WARP)
        end_visit (solver.queue, visit, wakes, max_hops);
    }
}
