/* The tiles that the CUDA solver works on, and the list of those that have work. */
#pragma once

#include "gpu/cut/maxflow-math.h"
#include "gpu/device/device-cuda.cuh"

constexpr int TILE = 32;
constexpr int TILE_PIXELS = TILE * TILE;

/* In shared memory a tile has a halo of one cell. The odd pitch keeps columns off a single bank. */
constexpr int HALO_SIDE = TILE + 2;
constexpr int PITCH = HALO_SIDE + 1;
constexpr int CELLS = HALO_SIDE * PITCH;

/* The height of a pixel that cannot reach the background. */
constexpr int DEAD = 1 << 27;

/* Kernels run in numbered rounds. Each takes the tiles listed for its round and lists tiles for
 * the next, so the host queues many rounds without looking. */
struct Rounds
{
  int *listed_for; /* per tile: the last round it was listed for, which removes duplicates */
  int *lists;      /* two, used in turn */
  int *lengths;    /* three: one being read, one being filled, one being cleared */
};

struct Solver
{
  ScMaxflowJob graph;
  int32_t *excess; /* negative where the pixel can still drain into the background */
  int *height;     /* an estimate of the distance to such a pixel */
  uint8_t *open;   /* sc_open_directions(), as of the last survey */
  int tiles_x, tiles_y;
  Rounds rounds;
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

static __device__ void
list_tile (const Solver &solver, int round, int index)
{
  const Rounds &rounds = solver.rounds;

  if (atomicExch (&rounds.listed_for[index], round) != round)
    rounds.lists[round % 2 * solver.tiles_x * solver.tiles_y
                 + atomicAdd (&rounds.lengths[round % 3], 1)] = index;
}

/* Lists the tiles in `owners`, a set of owner_of_cell() bits. Nine threads take one each. */
static __device__ void
list_tiles_around (const Solver &solver, int round, int index, unsigned owners)
{
  int which = threadIdx.x;

  if (which < 9 && (owners >> which & 1))
    list_tile (solver, round, index + (which / 3 - 1) * solver.tiles_x + which % 3 - 1);
}

/* Returns the length of this round's list. */
static __device__ int
begin_round (const Solver &solver, int round)
{
  if (blockIdx.x == 0 && threadIdx.x == 0)
    solver.rounds.lengths[(round + 2) % 3] = 0;
  return solver.rounds.lengths[round % 3];
}

static __device__ int
listed_tile (const Solver &solver, int round, int position)
{
  return solver.rounds.lists[round % 2 * solver.tiles_x * solver.tiles_y + position];
}
