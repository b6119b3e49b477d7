/* The tiles that the CUDA solver works on. */
#pragma once

#include "gpu/cut/maxflow-math.h"
#include "gpu/cut/maxflow-queue.cuh"

constexpr int TILE = 32;
constexpr int TILE_PIXELS = TILE * TILE;

/* In shared memory a tile has a halo of one cell. The odd pitch keeps columns off a single bank. */
constexpr int HALO_SIDE = TILE + 2;
constexpr int PITCH = HALO_SIDE + 1;
constexpr int CELLS = HALO_SIDE * PITCH;

/* The height of a pixel that cannot reach the background. */
constexpr int DEAD = 1 << 27;

struct Solver
{
  ScMaxflowJob graph;
  int32_t *excess; /* negative where the pixel can still drain into the background */
  int *height;     /* an estimate of the distance to such a pixel */
  uint8_t *open;   /* sc_open_directions(), as of the last survey */
  int tiles_x, tiles_y;
  uint8_t *moved; /* per tile: flow may have moved in it since that survey */
  TileQueue queue;
};

struct Tile
{
  int x, y; /* of its first pixel */
};

static __device__ Tile
tile_at (const Solver &solver, int index)
{
  return { index % solver.tiles_x * TILE, index / solver.tiles_x * TILE };
}

/* `x` and `y` are relative to the tile, from -1 to TILE. */
static __device__ int
cell_at (int x, int y)
{
  return (y + 1) * PITCH + x + 1;
}

static __device__ int
cell_step (int direction)
{
  return sc_direction_y (direction) * PITCH + sc_direction_x (direction);
}

/* Returns -1 outside the image. */
static __device__ ptrdiff_t
pixel_of_cell (const Solver &solver, Tile tile, int cell)
{
  int x = tile.x + cell % PITCH - 1, y = tile.y + cell / PITCH - 1;
  bool real = cell % PITCH < HALO_SIDE && sc_inside (x, y, solver.graph.width, solver.graph.height);

  return real ? sc_index (x, y, solver.graph.width) : -1;
}

/* One bit for the tile that holds the cell, out of the 3x3 round this one. */
constexpr unsigned THIS_TILE = 1u << 4;

static __device__ unsigned
owner_of_cell (int cell)
{
  int column = cell % PITCH, row = cell / PITCH;

  return 1u << (3 * ((row > 0) + (row > TILE)) + (column > 0) + (column > TILE));
}

/* Of the tiles in `owners`, a set of owner_of_cell() bits, nine threads get one each. */
static __device__ int
tile_around (const Solver &solver, int index, unsigned owners)
{
  int which = threadIdx.x;

  return which < 9 && (owners >> which & 1)
             ? index + (which / 3 - 1) * solver.tiles_x + which % 3 - 1
             : NO_TILE;
}

/* For a kernel of one block a tile that starts the queue anew. */
static __device__ void
start_tile (const Solver &solver, bool wanted)
{
  if (threadIdx.x != 0)
    return;
  solver.queue.state[blockIdx.x] = wanted ? WANTED : 0;
  solver.queue.hops[blockIdx.x] = 0;
}
