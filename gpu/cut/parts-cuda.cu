/* Lock-free union-find (Playne and Hawick, 2018) on runs of pixels, one thread a word of 32.
 * Smaller indices win a union, and anchors join ANCHORED, which is below them all. */
#include <initializer_list>

#include "gpu/core/cuda.cuh"
#include "gpu/cut/parts.h"

constexpr int ANCHORED = -1;
constexpr int RUNS_PER_WORD = WARP / 2;

struct Parts
{
  ScPartsJob job;
  int columns; /* of words */
  unsigned *words;
  int *parent; /* a plane for each word's first run, one for its second, and so on */
};

static __device__ unsigned
word_at (const Parts &parts, int column, int y)
{
  return sc_inside (column, y, parts.columns, parts.job.height)
             ? parts.words[sc_index (column, y, parts.columns)]
             : 0;
}

/* Removes the lowest run from a set of whole runs, and returns it. */
static __device__ unsigned
pop_run (unsigned &runs)
{
  unsigned run = runs & ~(runs + (runs & -runs));

  runs ^= run;
  return run;
}

/* The run that has the lowest of `bits`. */
static __device__ int
node_of (const Parts &parts, int column, int y, unsigned word, unsigned bits)
{
  int nth = __popc (word & ~(word << 1) & (bits ^ (bits - 1))) - 1;

  return (nth * parts.job.height + y) * parts.columns + column;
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

/* A warp reads its words together. Each run starts as one set, anchored if any of its pixels is. */
static __global__ void
start_runs_kernel (const __grid_constant__ Parts parts)
{
  const ScPartsJob &job = parts.job;
  int column = sc_thread_x (), y = sc_thread_y (), lane = threadIdx.x;
  unsigned word = 0, anchors = 0;
  if (y >= job.height)
    return;

#pragma unroll 8
  for (int owner = 0; owner < WARP; owner++)
    {
      int x = (column - lane + owner) * WARP + lane, nearest = min (x, job.width - 1);
      bool is_member =
          (job.mask[sc_index (nearest, y, job.width)] == sc_parts_value (&job)) & (x == nearest);
      unsigned members = __ballot_sync (ALL_LANES, is_member),
               anchored = __ballot_sync (ALL_LANES, sc_parts_is_anchor (&job, nearest, y));

      word = owner == lane ? members : word;
      anchors = owner == lane ? anchored : anchors;
    }
  if (column >= parts.columns)
    return;

  parts.words[sc_index (column, y, parts.columns)] = word;
  for (unsigned runs = word; runs != 0;)
    {
      unsigned run = pop_run (runs);
      int node = node_of (parts, column, y, word, run);

      parts.parent[node] = anchors & run ? ANCHORED : node;
    }
}

static __device__ void
unite_with_runs (const Parts &parts, int node, int column, int y, unsigned touched)
{
  unsigned word = word_at (parts, column, y);

  for (unsigned contacts = word & touched; contacts != 0;)
    unite (parts.parent, node, node_of (parts, column, y, word, pop_run (contacts)));
}

static __global__ void
unite_runs_kernel (const __grid_constant__ Parts parts)
{
  constexpr unsigned FIRST = 1, LAST = 1u << (WARP - 1);
  int column = sc_thread_x (), y = sc_thread_y ();
  bool has_diagonals = parts.job.side == SC_SEED_OBJECT;
  unsigned word = word_at (parts, column, y), above = word_at (parts, column, y - 1);

  for (unsigned runs = word; runs != 0;)
    {
      unsigned run = pop_run (runs);
      int node = node_of (parts, column, y, word, run);

      unite_with_runs (parts, node, column, y - 1, has_diagonals ? run | run << 1 | run >> 1 : run);
      if (run & FIRST)
        unite_with_runs (parts, node, column - 1, y, LAST);
      /* With a pixel straight above, the row there makes these contacts. */
      if (has_diagonals && (run & ~above & FIRST))
        unite_with_runs (parts, node, column - 1, y - 1, LAST);
      if (has_diagonals && (run & ~above & LAST))
        unite_with_runs (parts, node, column + 1, y - 1, FIRST);
    }
}

static __global__ void
flip_kernel (const __grid_constant__ Parts parts)
{
  const ScPartsJob &job = parts.job;
  int column = sc_thread_x (), y = sc_thread_y ();
  unsigned word = word_at (parts, column, y);

  for (unsigned runs = word; runs != 0;)
    {
      unsigned run = pop_run (runs);

      if (find_root (parts.parent, node_of (parts, column, y, word, run)) == ANCHORED)
        continue;
      for (; run != 0; run &= run - 1)
        job.mask[sc_index (column * WARP + sc_lowest_bit (run), y, job.width)] =
            ~sc_parts_value (&job);
    }
}

static void
flip_loose (ScDevice *device, const ScPartsJob *job)
{
  int columns = sc_div_up (job->width, WARP);
  g_autoptr (ScBuffer) words =
      sc_buffer_new (device, columns, job->height, 1, SC_ELEMENT (unsigned));
  g_autoptr (ScBuffer) parent =
      sc_buffer_new (device, columns, job->height, RUNS_PER_WORD, SC_ELEMENT (int));
  Parts parts = { *job, columns, (unsigned *) words->data, (int *) parent->data };

  for (auto kernel : { start_runs_kernel, unite_runs_kernel, flip_kernel })
    sc_cuda_launch_pixels (device, kernel, columns, job->height, parts);
}

const ScPartsOps sc_parts_ops_cuda = { flip_loose };
