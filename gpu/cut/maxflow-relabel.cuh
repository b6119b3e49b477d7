/* The global relabel: exact distances to the background in the residual graph. No flow moves
 * while it runs. */
#pragma once

#include "gpu/cut/maxflow-tiles.cuh"

constexpr int SURVEY_THREADS = 256;
constexpr int RELABEL_THREADS = 4 * WARP;

/* One block a tile. Resets the heights and wants the tiles where the search starts. */
static __global__ void
__launch_bounds__ (SURVEY_THREADS) survey_kernel (const __grid_constant__ Solver solver)
{
  Tile tile = tile_at (solver, blockIdx.x);
  bool flow_moved = solver.moved[blockIdx.x];
  bool sees_drain = false, needs_height = false;

  for (int cell = threadIdx.x; cell < CELLS; cell += SURVEY_THREADS)
    {
      ptrdiff_t pixel = pixel_of_cell (solver, tile, cell);
      if (pixel < 0)
        continue;

      bool drains = solver.excess[pixel] < 0;
      sees_drain |= drains;
      if (owner_of_cell (cell) != THIS_TILE)
        continue;

      needs_height |= !drains;
      solver.height[pixel] = drains ? 0 : DEAD;
      if (flow_moved && !drains)
        {
          int32_t residual[SC_DIRECTIONS];
          sc_read_residuals (&solver.graph, tile.x + cell % PITCH - 1, tile.y + cell / PITCH - 1,
                             residual);
          solver.open[pixel] = sc_open_directions (residual);
        }
    }

  sees_drain = __syncthreads_or (sees_drain);
  needs_height = __syncthreads_or (needs_height);
  start_tile (solver, sees_drain && needs_height);
  if (threadIdx.x == 0)
    solver.moved[blockIdx.x] = false;
}

/* A warp sweeps across the tile, one lane a column (or row), relaxing each cell from the three
 * cells in the line before, which it gets by shuffle. `back` is the direction that it comes from.
 */
static __device__ bool
sweep_tile (int *height, const uint8_t *open, int back)
{
  constexpr int LINES_PER_FETCH = 8;
  int lane = threadIdx.x % WARP;
  int dx = sc_direction_x (back), dy = sc_direction_y (back);
  int cell = cell_at (dx == 0  ? lane
                      : dx > 0 ? TILE - 1
                               : 0,
                      dy == 0  ? lane
                      : dy > 0 ? TILE - 1
                               : 0);
  int forward = -cell_step (back), sideways = dx == 0 ? 1 : PITCH;
  int turn = cell_step ((back + 1) % SC_DIRECTIONS) + forward == sideways ? 1 : SC_DIRECTIONS - 1;
  unsigned to_higher_lane = 1u << (back + turn) % SC_DIRECTIONS;
  unsigned to_lower_lane = 1u << (back + SC_DIRECTIONS - turn) % SC_DIRECTIONS;
  int before = height[cell - forward];
  bool lowered = false;

  for (int line = 0; line < TILE; line += LINES_PER_FETCH)
    {
      /* These reads race with the other warps' sweeps. Heights only fall, so a stale one is still
       * an upper bound, and the caller repeats until all four sweeps change nothing. */
      int own[LINES_PER_FETCH], halo[LINES_PER_FETCH];
      unsigned edges[LINES_PER_FETCH];
      SC_UNROLL
      for (int i = 0; i < LINES_PER_FETCH; i++)
        {
          own[i] = height[cell + i * forward];
          edges[i] = open[cell + i * forward];
          halo[i] = height[cell + (i - 1) * forward + (lane == 0 ? -sideways : sideways)];
        }

      SC_UNROLL
      for (int i = 0; i < LINES_PER_FETCH; i++, cell += forward)
        {
          int lower = __shfl_up_sync (ALL_LANES, before, 1),
              higher = __shfl_down_sync (ALL_LANES, before, 1);
          int nearest = edges[i] >> back & 1 ? before : DEAD;
          nearest = edges[i] & to_lower_lane ? min (nearest, lane == 0 ? halo[i] : lower) : nearest;
          nearest = edges[i] & to_higher_lane ? min (nearest, lane == WARP - 1 ? halo[i] : higher)
                                              : nearest;
          before = min (own[i], nearest + 1);
          if (before < own[i])
            atomicMin (&height[cell], before);
          lowered |= before < own[i];
        }
    }
  return lowered;
}

/* The neighbouring tiles that a lowered cell could lower in turn. */
static __device__ unsigned
tiles_to_wake (const int *height, int cell)
{
  unsigned owners = 0;

  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    if (height[cell + cell_step (direction)] > height[cell] + 1)
      owners |= owner_of_cell (cell + cell_step (direction));
  return owners & ~THIS_TILE;
}

/* One block a wanted tile; its four warps sweep in the four directions at once. */
static __global__ void
__launch_bounds__ (RELABEL_THREADS)
    relabel_kernel (const __grid_constant__ Solver solver, int max_hops)
{
  __shared__ int height[CELLS], height_before[CELLS];
  __shared__ uint8_t open[CELLS];
  __shared__ unsigned wake;
  __shared__ int nearest; /* of the heights on the border that fell */
  __shared__ Visit next;

  for (long long deadline = 0; begin_visit (solver.queue, next, deadline);)
    {
      Visit visit = next;
      Tile tile = tile_at (solver, visit.tile);

      if (threadIdx.x == 0)
        {
          wake = 0;
          nearest = DEAD;
        }
      SC_UNROLL
      for (int first = 0; first < CELLS; first += RELABEL_THREADS)
        {
          int cell = first + threadIdx.x;
          if (cell >= CELLS)
            break;

          /* No edge leads out of the image, and height 0 there wakes nobody. */
          ptrdiff_t pixel = pixel_of_cell (solver, tile, cell);
          height[cell] = height_before[cell] = pixel < 0 ? 0 : solver.height[pixel];
          open[cell] = pixel < 0 ? 0 : solver.open[pixel];
        }
      __syncthreads ();

      while (__syncthreads_or (sweep_tile (height, open, 2 * (threadIdx.x / WARP))))
        ;

      unsigned owners = 0;
      int lowest = DEAD;

      for (int cell = threadIdx.x; cell < CELLS; cell += RELABEL_THREADS)
        if (height[cell] < height_before[cell])
          {
            int column = cell % PITCH, row = cell / PITCH;
            solver.height[pixel_of_cell (solver, tile, cell)] = height[cell];
            if (column == 1 || column == TILE || row == 1 || row == TILE)
              {
                owners |= tiles_to_wake (height, cell);
                lowest = min (lowest, height[cell]);
              }
          }
      if (owners != 0)
        {
          atomicOr (&wake, owners);
          atomicMin (&nearest, lowest);
        }
      __syncthreads ();

      /* Tiles correct each other many times, so only the height tells how deep the search is. */
      visit.hops = nearest / TILE;
      if (threadIdx.x < WARP)
        end_visit (solver.queue, visit, tile_around (solver, visit.tile, wake), max_hops);
    }
}
