/* The tiles that have work. Blocks take them as they come, with no barrier between them, so a wave
 * crosses the image at the pace of single tiles. One block at a time has a tile.
 *
 * `state` is the truth, and the ring only a way to find the wanted tiles quickly. So a launch may
 * end at any time, and the next one starts by filling the ring again. */

#pragma once

#include <cuda/atomic>

#include "gpu/core/cuda.cuh"

constexpr unsigned WANTED = 1, TAKEN = 2;

/* What a slot of the ring holds besides tiles. */
constexpr int NO_TILE = -1, ALL_DONE = -2;

/* About two milliseconds on any card. */
constexpr long long SLICE_CYCLES = 3000000;
constexpr int POLL_NANOSECONDS = 100;

struct QueueCounters
{
  unsigned head, tail;
  int pending;     /* tiles that are wanted or taken */
  int started;     /* how many were wanted when the launch began */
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

/* Stands between a tile's data and its state. It is cheaper than __threadfence(). */
static __device__ void
hand_over_fence ()
{
  cuda::atomic_thread_fence (cuda::memory_order_acq_rel, cuda::thread_scope_device);
}

static __device__ int *
ring_slot (const TileQueue &queue, unsigned position)
{
  return &queue.ring[position % (2 * queue.tiles)];
}

static __device__ void
push_tile (const TileQueue &queue, int tile)
{
  atomicExch (ring_slot (queue, atomicAdd (&queue.counters->tail, 1)), tile);
}

/* For the kernel that starts a wave. */
static __device__ void
start_tile (const TileQueue &queue, int tile, bool wanted)
{
  queue.state[tile] = wanted ? WANTED : 0;
  queue.hops[tile] = 0;
}

/* One thread a tile. The counters are zero and the ring is empty. */
static __global__ void
fill_ring_kernel (const __grid_constant__ TileQueue queue)
{
  int tile = sc_thread_x ();

  if (tile < queue.tiles && queue.state[tile] != 0)
    {
      atomicAdd (&queue.counters->pending, 1);
      atomicAdd (&queue.counters->started, 1);
      push_tile (queue, tile);
    }
}

struct Visit
{
  int tile, hops;
};

/* Each block watches a slot of its own. Watching the counters would slow down those at work. */
static __device__ int
wait_for_tile (const TileQueue &queue, long long deadline)
{
  int *slot = ring_slot (queue, atomicAdd (&queue.counters->head, 1));
  int tile;

  while ((tile = atomicExch (slot, NO_TILE)) == NO_TILE && clock64 () < deadline)
    __nanosleep (POLL_NANOSECONDS);
  return tile;
}

/* The whole block calls this, with a `deadline` of 0 at first. Returns false when it should end. */
static __device__ bool
begin_visit (const TileQueue &queue, Visit &shared, long long &deadline)
{
  if (threadIdx.x == 0)
    {
      bool over = deadline == 0 ? queue.counters->started == 0 : clock64 () > deadline;

      deadline = deadline != 0 ? deadline : clock64 () + SLICE_CYCLES;

      int tile = shared.tile = over ? NO_TILE : wait_for_tile (queue, deadline);

      if (tile >= 0)
        {
          atomicExch (&queue.state[tile], TAKEN);
          shared.hops = atomicAdd (&queue.hops[tile], 1) + 1;
          hand_over_fence ();
        }
    }
  __syncthreads ();
  return shared.tile >= 0;
}

/* Returns whether no tile is pending any more. */
static __device__ bool
release_tile (const TileQueue &queue, int tile)
{
  if ((atomicAnd (&queue.state[tile], ~TAKEN) & WANTED) == 0)
    return atomicSub (&queue.counters->pending, 1) == 1;

  push_tile (queue, tile);
  return false;
}

/* The first warp calls this after a barrier. A lane whose `wakes` is a tile wakes it. */
static __device__ void
end_visit (const TileQueue &queue, Visit visit, int wakes, int max_hops)
{
  hand_over_fence ();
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
  if (!__any_sync (ALL_LANES, threadIdx.x == 0 && release_tile (queue, visit.tile)))
    return;

  unsigned tail = __ldcg (&queue.counters->tail);

  for (unsigned block = threadIdx.x; block < gridDim.x; block += WARP)
    atomicExch (ring_slot (queue, tail + block), ALL_DONE);
}
