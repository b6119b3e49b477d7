/* Moves a tile's excess into its drains and out to its neighbours, without locks (Hong, "A
 * Lock-free Multi-threaded Algorithm for the Maximum Flow Problem", 2008).
 *
 * Few of a tile's pixels hold excess at a time, so threads follow the excess and not the pixels.
 * The thread that lifts a pixel's excess above zero owns the pixel until it is back at zero.
 *
 * Pixels, and whole tiles, see old heights of their neighbours. That can send flow the wrong way
 * but never loses any: amounts move by atomic adds, and others can only increase the excess and
 * the residuals that an owner has read. */
#pragma once

#include "gpu/maxflow/search.cuh"

/* A visit has some rounds, in each of which a thread follows some excess for a few pushes. */
constexpr int ROUNDS_PER_VISIT = 10, PUSHES_PER_ROUND = 4;

/* Where heights have risen by this much in one wave, the excess is most likely shut in. It would
 * slosh from tile to tile, so it waits for the next relabel instead. */
constexpr int MAX_RISE = 512;

/* As many tiles as shared memory holds at most. Asking for more would only spill registers. */
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
constexpr int TILES_PER_PROCESSOR = 4;
#else
constexpr int TILES_PER_PROCESSOR = 2;
#endif

/* In shared memory a tile has a halo of one cell. */
constexpr int PITCH = TILE + 2;
constexpr int CELLS = PITCH * PITCH;
constexpr int NO_CELL = 0;

/* No pixel has this much excess, and a cell that has some already finds no new owner. */
constexpr int32_t HALO_EXCESS = 1 << 30;

/* Heights are scaled here, so that one minimum also finds its direction. */
constexpr int HEIGHT_SCALE = 2 * SC_DIRECTIONS;
constexpr int SCALED_DEAD = DEAD * HEIGHT_SCALE;

/* Each is one less than the edge can take, so that its sign tells a full edge. */
struct alignas (16) Residuals
{
  int32_t to[SC_DIRECTIONS];
};

struct TileState
{
  Residuals residuals[CELLS - 2 * PITCH]; /* without the halo's rows, to stay within 48 KB */
  int32_t excess[CELLS];
  int height[CELLS];
  union
  {
    struct
    {
      TileBitmaps bitmaps;
      TileHeights found;
    };
    uint16_t active[2][TILE_PIXELS]; /* the cells for this round and the next */
  };
  unsigned n_active[3]; /* the third is cleared meanwhile */
  unsigned wake;
};

static __device__ int
cell_at (int2 at)
{
  return (at.y + 1) * PITCH + at.x + 1;
}

static __device__ int
cell_step (int direction)
{
  return sc_direction_y (direction) * PITCH + sc_direction_x (direction);
}

/* The same in one instruction, for a direction that is only known at run time. */
static __device__ int
look_up_step (int direction)
{
  unsigned bytes[2] = {};

  SC_UNROLL
  for (int each = 0; each < SC_DIRECTIONS; each++)
    bytes[each / 4] |= (cell_step (each) & 0xff) << each % 4 * 8;
  return (int8_t) __byte_perm (bytes[0], bytes[1], direction);
}

static __device__ Residuals &
residuals_of (TileState &shared, int cell)
{
  return shared.residuals[cell - PITCH];
}

/* The last four warps also tend a side each. */
static __device__ int
own_side ()
{
  return (int) threadIdx.x / WARP - (TILE_WARPS - SIDES);
}

static __device__ void
load_tile (const Solver &solver, Tile tile, TileState &shared)
{
  Node nodes[ROWS_PER_WARP];
  int beyond[WAYS];

  SC_UNROLL
  for (int way = 0; way < WAYS; way++)
    beyond[way] = read_beyond (solver, tile, own_side () & (SIDES - 1), way);
  SC_UNROLL
  for (int nth = 0; nth < ROWS_PER_WARP; nth++)
    nodes[nth] = read_node (solver.graph, in_image (tile, own_pixel (nth)));

  SC_UNROLL
  for (int nth = 0; nth < ROWS_PER_WARP; nth++)
    {
      int cell = cell_at (own_pixel (nth));

      write_bitmaps (shared.bitmaps, own_pixel (nth).y, nodes[nth]);
      shared.excess[cell] = nodes[nth].excess;
      SC_UNROLL
      for (int direction = 0; direction < SC_DIRECTIONS; direction++)
        residuals_of (shared, cell).to[direction] = nodes[nth].residual[direction] - 1;
    }
  SC_UNROLL
  for (int way = 0; way < WAYS && own_side () >= 0; way++)
    {
      int cell = cell_at (end_of_way (own_side (), way));

      shared.height[cell] = min (beyond[way], DEAD) * HEIGHT_SCALE;
      shared.excess[cell] = HALO_EXCESS;
    }
  if (threadIdx.x == 0)
    shared.n_active[0] = shared.n_active[1] = shared.wake = 0;
  __syncthreads ();
}

static __device__ void
activate (TileState &shared, unsigned round, int cell)
{
  /* The compiler would gather a warp's atomicAdd() calls into one, which takes longer. */
  shared.active[round % 2][atomicInc (&shared.n_active[round % 3], UINT_MAX)] = cell;
}

/* Makes the heights exact, and lists the pixels with excess that lie below `ceiling`. */
static __device__ void
relabel_tile (TileState &shared, int ceiling)
{
  if (threadIdx.x < WARP)
    {
      Surroundings around;

      SC_UNROLL
      for (int i = 0; i < SIDES * WAYS; i++)
        around[i / WAYS][i % WAYS] =
            shared.height[cell_at (end_of_way (i / WAYS, i % WAYS))] / HEIGHT_SCALE;
      search_tile (shared.bitmaps, around, shared.found);
    }
  __syncthreads ();

  SC_UNROLL
  for (int nth = 0; nth < ROWS_PER_WARP; nth++)
    shared.height[cell_at (own_pixel (nth))] =
        height_at (shared.found, own_pixel (nth)) * HEIGHT_SCALE;
  __syncthreads ();

  SC_UNROLL
  for (int nth = 0; nth < ROWS_PER_WARP; nth++)
    {
      int cell = cell_at (own_pixel (nth));

      if (shared.excess[cell] > 0 && shared.height[cell] < ceiling * HEIGHT_SCALE)
        activate (shared, 0, cell);
    }
  __syncthreads ();
}

/* The scaled height of the lowest neighbour that can take flow, with its direction in the low
 * bits. Straight edges are the wider ones, so they win ties. */
static __device__ int
find_lowest (TileState &shared, int cell)
{
  Residuals residuals = residuals_of (shared, cell);
  unsigned lowest[2] = { SCALED_DEAD, SCALED_DEAD };

  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    {
      unsigned diagonal = direction % 2, full = residuals.to[direction] & 1u << 31;
      unsigned height = shared.height[cell + cell_step (direction)] | full;

      lowest[diagonal] = min (lowest[diagonal], height + diagonal * SC_DIRECTIONS + direction);
    }
  return min (lowest[0], lowest[1]);
}

/* Relabels a cell that this thread owns, and pushes once. Returns the cell to go on with. */
static __device__ int
push (TileState &shared, unsigned round, int cell)
{
  int lowest = find_lowest (shared, cell);

  shared.height[cell] = min ((lowest | (HEIGHT_SCALE - 1)) + 1, SCALED_DEAD);
  if (lowest == SCALED_DEAD)
    return NO_CELL;

  int direction = lowest & (SC_DIRECTIONS - 1), target = cell + look_up_step (direction);
  int32_t amount = min (shared.excess[cell], residuals_of (shared, cell).to[direction] + 1);

  /* The edge comes first, since the next line may hand the cell to another thread. */
  atomicSub (&residuals_of (shared, cell).to[direction], amount);

  int32_t had = atomicSub (&shared.excess[cell], amount);
  int32_t target_had = atomicAdd (&shared.excess[target], amount);

  if (target_had < HALO_EXCESS)
    atomicAdd (&residuals_of (shared, target).to[sc_opposite (direction)], amount);

  bool keeps_some = had > amount, gains_target = target_had <= 0 && target_had + amount > 0;

  if (keeps_some && gains_target)
    activate (shared, round + 1, target);
  return keeps_some ? cell : gains_target ? target : NO_CELL;
}

/* Returns whether some excess could move on. */
static __device__ bool
move_excess (TileState &shared)
{
  for (unsigned round = 0;; round++)
    {
      int count = shared.n_active[round % 3];
      if (count == 0 || round == ROUNDS_PER_VISIT)
        return count > 0;

      if (threadIdx.x == TILE_THREADS - 1)
        shared.n_active[(round + 2) % 3] = 0;
      for (int i = threadIdx.x; i < count; i += TILE_THREADS)
        {
          int cell = shared.active[round % 2][i];

#pragma unroll 1
          for (int pushes = 0; pushes < PUSHES_PER_ROUND && cell != NO_CELL; pushes++)
            cell = push (shared, round, cell);
          if (cell != NO_CELL)
            activate (shared, round + 1, cell);
        }
      __syncthreads ();
    }
}

/* Only this block writes the edges inside the tile. Their two residuals tell their flow. */
static __device__ void
store_inner_flow (const ScMaxflowJob &graph, Tile tile, TileState &shared, int2 at)
{
  int2 pixel = in_image (tile, at);
  if (pixel.x >= graph.width || pixel.y >= graph.height)
    return;

  ScEdges flow = {}, &stored = graph.flow[sc_index (pixel.x, pixel.y, graph.width)];
  int cell = cell_at (at);
  bool all_inner = at.x > 0 && at.x < TILE - 1 && at.y < TILE - 1;

  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    {
      if (!sc_inside (at.x + sc_direction_x (edge), at.y + sc_direction_y (edge), TILE, TILE))
        continue;
      flow.to[edge] = (residuals_of (shared, cell + cell_step (edge)).to[sc_opposite (edge)]
                       - residuals_of (shared, cell).to[edge])
                      >> 1;
      if (!all_inner)
        stored.to[edge] = flow.to[edge];
    }
  if (all_inner)
    stored = flow;
}

static __device__ int32_t
room_on_way (TileState &shared, int side, int way)
{
  return residuals_of (shared, cell_at (side_pixel (side))).to[direction_of_way (side, way)];
}

/* Publishes a side's heights, and adds what has crossed it since it had `room`. */
static __device__ void
store_side (const Solver &solver, Tile tile, TileState &shared, int side, const int32_t room[WAYS])
{
  side_heights (solver, tile, side, false)[lane ()] =
      shared.height[cell_at (side_pixel (side))] / HEIGHT_SCALE;

  SC_UNROLL
  for (int way = 0; way < WAYS; way++)
    {
      int32_t sent = room[way] - room_on_way (shared, side, way);
      int2 end = end_of_way (side, way);

      /* An edge out of a corner lies on two sides; the top or the bottom sees to it. */
      if (sent == 0 || (side % 2 == 0 && (unsigned) end.y >= TILE))
        continue;

      int direction = direction_of_way (side, way);
      bool stored_here = direction < SC_STORED_EDGES;
      int2 pixel = in_image (tile, stored_here ? side_pixel (side) : end);
      ScEdges &flow = solver.graph.flow[sc_index (pixel.x, pixel.y, solver.graph.width)];

      atomicAdd (&flow.to[direction % SC_STORED_EDGES], stored_here ? sent : -sent);
      atomicOr (&shared.wake, owner_of (end));
    }
}

/* One block a wanted tile. */
static __global__ void
__launch_bounds__ (TILE_THREADS, TILES_PER_PROCESSOR)
    discharge_kernel (const __grid_constant__ Solver solver, int max_hops)
{
  __shared__ TileState shared;
  __shared__ Visit next;

  for (long long deadline = 0; begin_visit (solver.queue, next, deadline);)
    {
      Visit visit = next;
      Tile tile = tile_at (solver, visit.tile);
      int ceiling =
          visit.hops == 1 ? DEAD : min (solver.summaries[tile.index].highest + MAX_RISE, DEAD);
      int32_t room[WAYS];

      load_tile (solver, tile, shared);
      SC_UNROLL
      for (int way = 0; way < WAYS && own_side () >= 0; way++)
        room[way] = room_on_way (shared, own_side (), way);
      relabel_tile (shared, ceiling);

      bool unfinished = move_excess (shared);

      if (own_side () >= 0)
        store_side (solver, tile, shared, own_side (), room);
      SC_UNROLL
      for (int nth = 0; nth < ROWS_PER_WARP; nth++)
        store_inner_flow (solver.graph, tile, shared, own_pixel (nth));
      __syncthreads ();
      if (threadIdx.x >= WARP)
        continue;

      int changed = tile_around (solver, tile, shared.wake | THIS_TILE);

      if (changed != NO_TILE)
        solver.summaries[changed].unchanged = false;

      bool wakes = changed == tile.index ? unfinished
                                         : changed != NO_TILE && !solver.summaries[changed].is_held;

      end_visit (solver.queue, visit, wakes ? changed : NO_TILE, max_hops);
    }
}
