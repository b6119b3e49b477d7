/* Lock-free union-find (Playne and Hawick, 2018), one thread a pixel. Smaller indices win a union,
 * and anchors join ANCHORED, which is below them all. */
#include <initializer_list>

#include "gpu/core/cuda.cuh"
#include "gpu/cut/parts.h"

constexpr int ANCHORED = -1;

static __device__ bool
is_member (const ScPartsJob &job, int x, int y)
{
  return sc_inside (x, y, job.width, job.height)
         && job.mask[sc_index (x, y, job.width)] == sc_parts_value (&job);
}

/* Halves the path on the way, or a tall part would be one long chain. Parents only ever fall. */
static __device__ int
find_root (int *parent, int node)
{
  while (node != ANCHORED)
    {
      int up = __ldcg (&parent[node]);
      if (up == node || up == ANCHORED)
        return up;

      int above = __ldcg (&parent[up]);
      if (above != up)
        atomicMin (&parent[node], above);
      node = above;
    }
  return ANCHORED;
}

static __device__ void
unite (int *parent, int one, int other)
{
  for (;;)
    {
      one = find_root (parent, one);
      other = find_root (parent, other);
      if (one == other)
        return;

      int loser = max (one, other);
      if (atomicCAS (&parent[loser], loser, min (one, other)) == loser)
        return;
    }
}

/* Each run within a warp's 32 pixels starts as one set, anchored if any of its pixels is. */
static __global__ void
start_runs_kernel (const __grid_constant__ ScPartsJob job, int *parent)
{
  int x = sc_thread_x (), y = sc_thread_y (), lane = threadIdx.x;
  bool member = is_member (job, x, y);
  unsigned gaps = ~__ballot_sync (ALL_LANES, member);
  unsigned anchors = __ballot_sync (ALL_LANES, member && sc_parts_is_anchor (&job, x, y));
  if (!member)
    return;

  int first = WARP - __clz (gaps & ((1u << lane) - 1));
  unsigned from_first = ALL_LANES << first, gaps_after = gaps & from_first;
  unsigned run = from_first & ((gaps_after & -gaps_after) - 1);
  int pixel = y * job.width + x;
  parent[pixel] = anchors & run ? ANCHORED : pixel - lane + first;
}

/* Two runs that touch are united once, by the leftmost pixel that sees the contact. */
static __global__ void
unite_runs_kernel (const __grid_constant__ ScPartsJob job, int *parent)
{
  int x = sc_thread_x (), y = sc_thread_y ();
  if (!is_member (job, x, y))
    return;

  int pixel = y * job.width + x, above = pixel - job.width;
  bool west = is_member (job, x - 1, y), north_west = is_member (job, x - 1, y - 1);

  if (west && threadIdx.x == 0)
    unite (parent, pixel, pixel - 1);
  if (is_member (job, x, y - 1))
    {
      if (!west || !north_west)
        unite (parent, pixel, above);
    }
  else if (job.side == SC_SEED_OBJECT)
    {
      if (north_west && !west)
        unite (parent, pixel, above - 1);
      if (is_member (job, x + 1, y - 1))
        unite (parent, pixel, above + 1);
    }
}

static __global__ void
flip_kernel (const __grid_constant__ ScPartsJob job, int *parent)
{
  int x = sc_thread_x (), y = sc_thread_y ();

  if (is_member (job, x, y) && find_root (parent, parent[y * job.width + x]) != ANCHORED)
    job.mask[y * job.width + x] = ~sc_parts_value (&job);
}

static void
flip_loose (ScDevice *device, const ScPartsJob *job)
{
  g_autoptr (ScBuffer) parent =
      sc_buffer_new (device, job->width, job->height, 1, SC_ELEMENT (int));

  for (auto kernel : { start_runs_kernel, unite_runs_kernel, flip_kernel })
    sc_cuda_launch_pixels (device, kernel, job->width, job->height, *job, (int *) parent->data);
}

const ScPartsOps sc_parts_ops_cuda = { flip_loose };
