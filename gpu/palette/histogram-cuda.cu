#include "gpu/core/cuda.cuh"
#include "gpu/palette/histogram.h"

constexpr int THREADS = 512;
constexpr int PER_THREAD = 4;
constexpr int SHARED_BINS = 4096;

/* -1 for a pixel that does not count. */
static __device__ __forceinline__ int
bin_of (const ScHistogramJob &job, int pixel)
{
  if (pixel >= job.count || sc_is_transparent (job.alpha, pixel))
    return -1;
  return job.indices != nullptr ? job.indices[pixel] : sc_color_histogram_bin (&job, pixel);
}

/* Resident blocks stride over the pixels, and each counts in shared memory. */
static __global__ void
__launch_bounds__ (THREADS) count_in_block_kernel (const __grid_constant__ ScHistogramJob job)
{
  __shared__ uint32_t counts[SHARED_BINS];

  for (int bin = threadIdx.x; bin < sc_histogram_size (&job); bin += THREADS)
    counts[bin] = 0;
  __syncthreads ();

  for (int first = blockIdx.x * THREADS * PER_THREAD; first < job.count;
       first += gridDim.x * THREADS * PER_THREAD)
    {
      int bins[PER_THREAD];
      SC_UNROLL
      for (int i = 0; i < PER_THREAD; i++)
        bins[i] = bin_of (job, first + i * THREADS + threadIdx.x);
      SC_UNROLL
      for (int i = 0; i < PER_THREAD; i++)
        if (bins[i] >= 0)
          atomicAdd (&counts[bins[i]], 1);
    }
  __syncthreads ();

  for (int bin = threadIdx.x; bin < sc_histogram_size (&job); bin += THREADS)
    if (counts[bin] > 0)
      atomicAdd (&job.counts[bin], counts[bin]);
}

/* One thread a pixel. Of the lanes that share a bin, the first adds for all. */
static __global__ void
count_by_warp_kernel (const __grid_constant__ ScHistogramJob job)
{
  int bin = bin_of (job, sc_thread_x ());
  unsigned peers = __match_any_sync (ALL_LANES, bin);

  if (bin >= 0 && __ffs (peers) - 1 == threadIdx.x % WARP)
    atomicAdd (&job.counts[bin], __popc (peers));
}

static void
count (ScDevice *device, const ScHistogramJob *job)
{
  if (sc_histogram_size (job) <= SHARED_BINS)
    sc_cuda_launch (device, count_in_block_kernel,
                    sc_cuda_resident_blocks (device, count_in_block_kernel, THREADS), THREADS,
                    *job);
  else
    sc_cuda_launch (device, count_by_warp_kernel, sc_div_up (job->count, THREADS), THREADS, *job);
}

const ScHistogramOps sc_histogram_ops_cuda = { .count = count };
