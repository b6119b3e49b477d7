/* The tiles that have work. Blocks take them as they come, with no barrier between them, so a wave
 * crosses the image at the pace of single tiles. One block at a time has a tile.
 *
 * `state` is the truth, and the ring only a way to find the wanted tiles quickly. So a launch may
 * end at any time, and the next one starts by filling the ring again. */

#pragma once

#include "gpu/device/device-cuda.cuh"

constexpr unsigned WANTED = 1, TAKEN = 2;
constexpr int NO_TILE = -1;

/* About two milliseconds on any card. */
constexpr long long SLICE_CYCLES = 3000000;
constexpr int POLL_NANOSECONDS = 200;

struct QueueCounters
{
  unsigned head, tail;
  int pending;     /* tiles that are wanted or taken */
  int out_of_hops; /* a tile was not woken for that reason */
};

struct TileQueue
{
  int tiles;
  unsigned *state;
  int *hops; /* per tile: the longest chain of wake-ups that has led to it */
  int *ring; /* 2 * tiles slots */
  QueueCounters *counters;
};

static __device__ void
push_tile (const TileQueue &queue, int tile)
{
  atomicExch (&queue.ring[atomicAdd (&queue.counters->tail, 1) % (2 * queue.tiles)], tile);
}

/* One thread a tile. The counters are zero and the ring is empty. */
static __global__ void
fill_ring_kernel (const __grid_constant__ TileQueue queue)
{
  int tile = sc_thread_x ();

  if (tile < queue.tiles && queue.state[tile] != 0)
    {
      atomicAdd (&queue.counters->pending, 1);
      push_tile (queue, tile);
    }
}

struct Visit
{
  int tile, hops;
};

static __device__ int
wait_for_tile (const TileQueue &queue, long long deadline)
{
  int *slot = &queue.ring[atomicAdd (&queue.counters->head, 1) % (2 * queue.tiles)];

  while (*(volatile int *) slot == NO_TILE)
    {
      if (*(volatile int *) &queue.counters->pending == 0 || clock64 () > deadline)
        return NO_TILE;
      __nanosleep (POLL_NANOSECONDS);
    }
  return atomicExch (slot, NO_TILE);
}

/* The whole block calls this, with a `deadline` of 0 at first. Returns false when it should end. */
static __device__ bool
begin_visit (const TileQueue &queue, Visit &shared, long long &deadline)
{
  if (threadIdx.x == 0)
    {
      bool late = deadline != 0 && clock64 () > deadline;

      deadline = deadline != 0 ? deadline : clock64 () + SLICE_CYCLES;
      shared.tile = late ? NO_TILE : wait_for_tile (queue, deadline);
      if (shared.tile != NO_TILE)
        {
          atomicExch (&queue.state[shared.tile], TAKEN);
          shared.hops = atomicAdd (&queue.hops[shared.tile], 1) + 1;
          __threadfence ();
        }
    }
  __syncthreads ();
  return shared.tile != NO_TILE;
}

/* The first warp calls this after a barrier. A lane whose `wakes` is a tile wakes it. */
static __device__ void
end_visit (const TileQueue &queue, Visit visit, int wakes, int max_hops)
{
  __threadfence ();
  if (wakes != NO_TILE && visit.hops >= max_hops)
    queue.counters->out_of_hops = 1;
  else if (wakes != NO_TILE)
    {
      atomicMax (&queue.hops[wakes], visit.hops);
      if (atomicOr (&queue.state[wakes], WANTED) == 0)
        {
          atomicAdd (&queue.counters->pending, 1);
          push_tile (queue, wakes);
        }
    }
  __syncwarp ();
  if (threadIdx.x != 0)
    return;
  if (atomicAnd (&queue.state[visit.tile], ~TAKEN) & WANTED)
    push_tile (queue, visit.tile);
  else
    atomicSub (&queue.counters->pending, 1);
}
