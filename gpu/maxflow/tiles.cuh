/* The tiles that the CUDA solver works on. Besides the flow it keeps two bytes a pixel: a few
 * bitmaps of each tile, and the heights along its sides. */
#pragma once

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "gpu/maxflow/maxflow-math.h"
#include "gpu/maxflow/queue.cuh"

namespace cg = cooperative_groups;

constexpr int TILE = 32;
constexpr int TILE_PIXELS = TILE * TILE;

/* Side n lies in direction 2 n. */
constexpr int SIDES = 4;

/* A drain is a pixel that can still send flow to the background. A pixel's height is the length of
 * its shortest way to one, or DEAD. */
constexpr int HEIGHT_BITS = 26;
constexpr int DEAD = 1 << HEIGHT_BITS;

/* A step into another tile is this much longer. Without that, excess turns back over a side
 * whenever the heights ahead have risen by two, and a solve needs twice the phases. */
constexpr int TOLL = 32;

/* One word a row, one bit a pixel. */
using Bitmap = unsigned[TILE];

struct TileBitmaps
{
  Bitmap open[SC_DIRECTIONS]; /* can carry more flow that way */
  Bitmap drains;
  Bitmap surplus;
};

struct TileRecord
{
  TileBitmaps bitmaps; /* as of the last survey */
  Bitmap alive;        /* reaches a drain, as of the last relabel */
};

struct TileSummary
{
  int64_t flow_value;
  bool unchanged; /* since the last survey */
  bool has_drain, all_drains, all_dead;

  /* For one wave. */
  int highest;  /* of the living pixels along its sides */
  int widest;   /* of its edges */
  float supply; /* the excess that can reach a drain */
  bool is_held; /* it takes flow in, but moves none */
};

/* What the host reads after a launch. */
struct Totals
{
  QueueCounters queue;
  ScSum flow_value;
  int supplied_tiles;
};

struct Solver
{
  ScMaxflowJob graph;
  int tiles_x, tiles_y;
  TileRecord *records;
  TileSummary *summaries;
  /* Heights in the columns, then in the rows, that are sides of tiles. Each has a margin of 0. */
  int *lines[2];
  TileQueue queue;
  Totals *totals;
};

struct Tile
{
  int index, column, row;
};

static __device__ Tile
tile_at (const Solver &solver, int index)
{
  return { index, index % solver.tiles_x, index / solver.tiles_x };
}

static __device__ int
lane ()
{
  return threadIdx.x % WARP;
}

template <typename Value, typename Operation>
static __device__ Value
reduce_warp (Value value, Operation operation)
{
  return cg::reduce (cg::tiled_partition<WARP> (cg::this_thread_block ()), value, operation);
}

SC_INLINE int
line_length (int tiles)
{
  return (tiles + 2) * TILE;
}

/* The heights along a side of the tile, or with `outside` those next to them. */
static __device__ int *
side_heights (const Solver &solver, Tile tile, int side, bool outside)
{
  bool is_row = side % 2;
  int across = is_row ? tile.row : tile.column, along = is_row ? tile.column : tile.row;
  int line = 2 * across + (side < 2 ? 2 + outside : 1 - outside);

  return solver.lines[is_row] + line * line_length (is_row ? solver.tiles_x : solver.tiles_y)
         + (along + 1) * TILE;
}

/* Where this lane's pixel of a side is in the tile. */
static __device__ int2
side_pixel (int side)
{
  int across = side < 2 ? TILE - 1 : 0;

  return side % 2 ? int2{ lane (), across } : int2{ across, lane () };
}

/* That pixel's bit, from a bitmap of which each lane holds a `row`. */
static __device__ bool
side_bit (unsigned row, int side)
{
  int2 pixel = side_pixel (side);

  return (side % 2 ? __shfl_sync (ALL_LANES, row, pixel.y) : row) >> pixel.x & 1;
}

/* Three edges lead out of that pixel: one back along the side, one straight out and one ahead. */
constexpr int WAYS = 3;

static __device__ int
direction_of_way (int side, int way)
{
  return (2 * side + (side == 0 || side == 3 ? way - 1 : 1 - way)) & (SC_DIRECTIONS - 1);
}

static __device__ int2
end_of_way (int side, int way)
{
  int along = lane () + way - 1, across = side < 2 ? TILE : -1;

  return side % 2 ? int2{ along, across } : int2{ across, along };
}

/* A corner counts as two sides, or all flow would squeeze through the corners. */
static __device__ int
toll_of_way (int way)
{
  return (unsigned) (lane () + way - 1) < TILE ? TOLL : 2 * TOLL;
}

/* The height at the end of a way, toll included. */
static __device__ int
read_beyond (const Solver &solver, Tile tile, int side, int way)
{
  return __ldcg (side_heights (solver, tile, side, true) + lane () + way - 1) + toll_of_way (way);
}

/* One bit for the tile that holds a position, out of the 3x3 round this one. */
constexpr unsigned THIS_TILE = 1u << 4, ALL_AROUND = 0x1ff;

static __device__ unsigned
owner_of (int2 at)
{
  return 1u << (3 * ((at.y >= 0) + (at.y >= TILE)) + (at.x >= 0) + (at.x >= TILE));
}

/* Of the tiles in `owners`, a set of owner_of() bits, nine lanes get one each. */
static __device__ int
tile_around (const Solver &solver, Tile tile, unsigned owners)
{
  int column = tile.column + lane () % 3 - 1, row = tile.row + lane () / 3 - 1;

  return (owners >> lane () & 1) && sc_inside (column, row, solver.tiles_x, solver.tiles_y)
             ? row * solver.tiles_x + column
             : NO_TILE;
}

/* Blocks that hold a whole tile give a lane a column, and a warp some rows. */
constexpr int TILE_WARPS = 8;
constexpr int TILE_THREADS = TILE_WARPS * WARP;
constexpr int ROWS_PER_WARP = TILE / TILE_WARPS;

static __device__ int2
own_pixel (int nth)
{
  return { lane (), (int) threadIdx.x / WARP * ROWS_PER_WARP + nth };
}

static __device__ int2
in_image (Tile tile, int2 at)
{
  return { tile.column * TILE + at.x, tile.row * TILE + at.y };
}

/* A pixel of the residual graph. Outside the image it is all zero. */
struct Node
{
  int32_t terminal, excess;
  int32_t residual[SC_DIRECTIONS];
};

static __device__ Node
read_node (const ScMaxflowJob &graph, int2 at)
{
  int x = min (at.x, graph.width - 1), y = min (at.y, graph.height - 1);
  Node node = { graph.terminal[sc_index (x, y, graph.width)] };

  node.excess = node.terminal - sc_read_residuals (&graph, x, y, node.residual);
  return x == at.x && y == at.y ? node : Node{};
}

/* A warp calls this with the nodes of a row. */
static __device__ void
write_bitmaps (TileBitmaps &bitmaps, int row, const Node &node)
{
  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    bitmaps.open[direction][row] = __ballot_sync (ALL_LANES, node.residual[direction] > 0);
  bitmaps.drains[row] = __ballot_sync (ALL_LANES, node.excess < 0);
  bitmaps.surplus[row] = __ballot_sync (ALL_LANES, node.excess > 0);
}
