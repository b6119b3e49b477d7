/* Which tiles a wave of discharging starts from.
 *
 * An object holds far more excess than its outline lets through, and while one gap is open, all of
 * it would set out. So where there are more tiles than blocks to take them, those are held back
 * that have enough excess ahead of them on their way. */
#pragma once

#include "gpu/maxflow/tiles.cuh"

/* Enough is about what a tile's side can carry: this many of its widest edge. */
constexpr float ENOUGH_EDGES = 64;
constexpr int TILES_LOOKED_AHEAD = 32;

/* How far a way falls within one tile, unless it winds. */
constexpr int LONGEST_CROSSING = 3 * TILE;

/* One warp a tile. Wants the tiles with excess that can reach a drain. */
static __global__ void
start_discharge_kernel (const __grid_constant__ Solver solver)
{
  Tile tile = tile_at (solver, sc_thread_x () / WARP);
  if (tile.index >= solver.queue.tiles)
    return;

  const TileRecord &record = solver.records[tile.index];
  TileSummary &summary = solver.summaries[tile.index];
  unsigned alive = record.alive[lane ()];
  bool is_supplied = __any_sync (ALL_LANES, alive & record.bitmaps.surplus[lane ()]);
  int highest = 0;

  SC_UNROLL
  for (int side = 0; side < SIDES; side++)
    {
      int height = side_heights (solver, tile, side, false)[lane ()];

      highest = max (highest, height < DEAD ? height : 0);
    }
  summary.all_dead = !__any_sync (ALL_LANES, alive);
  summary.highest = reduce_warp (highest, cg::greater<int> ());
  summary.widest = 1;
  summary.supply = 0;
  summary.is_held = false;
  start_tile (solver.queue, tile.index, is_supplied);
  if (is_supplied && lane () == 0)
    atomicAdd (&solver.totals->supplied_tiles, 1);
}

static __device__ bool
may_be_held (const Solver &solver, int tile, int most_tiles)
{
  return tile < solver.queue.tiles && solver.totals->supplied_tiles > most_tiles
         && solver.queue.state[tile] != 0;
}

/* One block a tile. */
static __global__ void
__launch_bounds__ (TILE_THREADS)
    weigh_supply_kernel (const __grid_constant__ Solver solver, int most_tiles)
{
  if (!may_be_held (solver, blockIdx.x, most_tiles))
    return;

  const ScMaxflowJob &graph = solver.graph;
  Tile tile = tile_at (solver, blockIdx.x);
  int supply = 0, widest = 0;

  SC_UNROLL
  for (int nth = 0; nth < ROWS_PER_WARP; nth++)
    {
      int2 at = own_pixel (nth), pixel = in_image (tile, at);
      int capacity = graph
                         .capacity[sc_index (min (pixel.x, graph.width - 1),
                                             min (pixel.y, graph.height - 1), graph.width)]
                         .to[0];
      /* A seed has more than it could ever pass on. */
      int excess = sc_clamp (read_node (graph, pixel).excess, 0, 2 * capacity + 1);

      supply += solver.records[tile.index].alive[at.y] >> at.x & 1 ? excess : 0;
      widest = max (widest, capacity);
    }
  supply = reduce_warp (supply, cg::plus<int> ());
  widest = reduce_warp (widest, cg::greater<int> ());
  if (lane () == 0)
    {
      atomicAdd (&solver.summaries[tile.index].supply, (float) supply);
      atomicMax (&solver.summaries[tile.index].widest, widest);
    }
}

/* Follows the heights from `height` into the next tile. Returns false where they end. */
static __device__ bool
step_downhill (const Solver &solver, Tile &tile, int &height)
{
  int lowest = INT_MAX;

  SC_UNROLL
  for (int side = 0; side < SIDES; side++)
    {
      int inside = side_heights (solver, tile, side, false)[lane ()],
          outside = side_heights (solver, tile, side, true)[lane ()];

      if (inside <= height && inside >= height - LONGEST_CROSSING && outside <= inside - TOLL)
        lowest = min (lowest, outside * SIDES + side);
    }
  lowest = reduce_warp (lowest, cg::less<int> ());
  height = lowest / SIDES;
  tile.column += sc_direction_x (lowest % SIDES * 2);
  tile.row += sc_direction_y (lowest % SIDES * 2);
  tile.index = tile.row * solver.tiles_x + tile.column;
  return lowest != INT_MAX && sc_inside (tile.column, tile.row, solver.tiles_x, solver.tiles_y);
}

/* One warp a tile. Only lower tiles count, so the lowest always starts. */
static __global__ void
hold_back_kernel (const __grid_constant__ Solver solver, int most_tiles)
{
  Tile tile = tile_at (solver, sc_thread_x () / WARP), ahead = tile;
  if (!may_be_held (solver, tile.index, most_tiles))
    return;

  TileSummary &own = solver.summaries[tile.index];
  float lacking = ENOUGH_EDGES * (float) own.widest;
  int height = own.highest;

  for (int steps = 0;
       lacking > 0 && steps < TILES_LOOKED_AHEAD && step_downhill (solver, ahead, height); steps++)
    if (solver.summaries[ahead.index].highest < own.highest)
      lacking -= solver.summaries[ahead.index].supply;
  if (lacking > 0)
    return;
  own.is_held = true;
  start_tile (solver.queue, tile.index, false);
}
