/* The global relabel: exactly which pixels reach a drain, and about how far that is along all
 * tiles' sides. No flow moves while it runs. */
#pragma once

#include <cub/block/block_reduce.cuh>

#include "gpu/maxflow/search.cuh"

/* A way that is shorter by less than this is not worth another look at a tile. */
constexpr int SLACK = 64;

/* One block a tile. Brings the record of a tile whose flow has changed up to date. */
static __global__ void
__launch_bounds__ (TILE_THREADS) survey_kernel (const __grid_constant__ Solver solver)
{
  using Sum = cub::BlockReduce<int64_t, TILE_THREADS>;
  __shared__ Sum::TempStorage storage;
  Tile tile = tile_at (solver, blockIdx.x);
  TileSummary summary = solver.summaries[tile.index];
  if (summary.unchanged)
    return;

  Node nodes[ROWS_PER_WARP];
  int64_t value = 0;
  int drains = 0;

  SC_UNROLL
  for (int nth = 0; nth < ROWS_PER_WARP; nth++)
    nodes[nth] = read_node (solver.graph, in_image (tile, own_pixel (nth)));
  SC_UNROLL
  for (int nth = 0; nth < ROWS_PER_WARP; nth++)
    {
      write_bitmaps (solver.records[tile.index].bitmaps, own_pixel (nth).y, nodes[nth]);
      value += sc_flow_value_share (nodes[nth].terminal, nodes[nth].excess);
      drains += nodes[nth].excess < 0;
    }

  summary.has_drain = __syncthreads_or (drains > 0);
  summary.all_drains = __syncthreads_and (drains == ROWS_PER_WARP);
  value = Sum (storage).Sum (value);
  if (threadIdx.x != 0)
    return;
  if (value != summary.flow_value)
    atomicAdd (&solver.totals->flow_value, value - summary.flow_value);
  summary.flow_value = value;
  summary.unchanged = true;
  solver.summaries[tile.index] = summary;
}

/* One warp a tile. Forgets all heights but the drains', and wants the tiles beside drains. */
static __global__ void
start_relabel_kernel (const __grid_constant__ Solver solver)
{
  Tile tile = tile_at (solver, sc_thread_x () / WARP);
  if (tile.index >= solver.queue.tiles)
    return;

  TileSummary summary = solver.summaries[tile.index];
  TileRecord &record = solver.records[tile.index];
  int neighbour = tile_around (solver, tile, ALL_AROUND);
  bool sees_drain =
      __any_sync (ALL_LANES, neighbour != NO_TILE && solver.summaries[neighbour].has_drain);
  unsigned drains = record.alive[lane ()] = record.bitmaps.drains[lane ()];

  if (tile.index == 0)
    solver.totals->supplied_tiles = 0;
  SC_UNROLL
  for (int side = 0; side < SIDES; side++)
    side_heights (solver, tile, side, false)[lane ()] = side_bit (drains, side) ? 0 : DEAD;
  start_tile (solver.queue, tile.index, sees_drain && !summary.all_drains && !summary.all_dead);
}

/* One warp a wanted tile, as a block of its own. */
static __global__ void
__launch_bounds__ (WARP) relabel_kernel (const __grid_constant__ Solver solver, int max_hops)
{
  __shared__ TileHeights heights;
  __shared__ Visit next;

  for (long long deadline = 0; begin_visit (solver.queue, next, deadline);)
    {
      Visit visit = next;
      Tile tile = tile_at (solver, visit.tile);
      TileRecord &record = solver.records[tile.index];
      Surroundings around;
      int before[SIDES], nearest = DEAD;
      unsigned wake = 0;

      SC_UNROLL
      for (int side = 0; side < SIDES; side++)
        {
          before[side] = __ldcg (side_heights (solver, tile, side, false) + lane ());
          SC_UNROLL
          for (int way = 0; way < WAYS; way++)
            around[side][way] = read_beyond (solver, tile, side, way);
        }
      search_tile (record.bitmaps, around, heights);
      __syncwarp ();

      record.alive[lane ()] = ~heights.unreached[lane ()];
      SC_UNROLL
      for (int side = 0; side < SIDES; side++)
        {
          int height = height_at (heights, side_pixel (side));
          if (height >= before[side])
            continue;

          side_heights (solver, tile, side, false)[lane ()] = height;
          nearest = min (nearest, height);
          SC_UNROLL
          for (int way = 0; way < WAYS; way++)
            if (around[side][way] - toll_of_way (way) > height + toll_of_way (way) + SLACK)
              wake |= owner_of (end_of_way (side, way));
        }

      /* Tiles correct each other many times, so only the height tells how deep the search is. */
      visit.hops = reduce_warp (nearest, cg::less<int> ()) / (TILE + TOLL);
      wake = reduce_warp (wake, cg::bit_or<unsigned> ());
      end_visit (solver.queue, visit, tile_around (solver, tile, wake), max_hops);
    }
}
