/* What the CUDA side of every operation builds on. */
#pragma once

#include <algorithm>
#include <cuda_runtime.h>

#include "gpu/core/buffer.h"
#include "gpu/core/portable.h"

constexpr int WARP = 32;
constexpr unsigned ALL_LANES = 0xffffffffu;

/* Fails the device, naming `what`, unless `status` is success. */
bool sc_cuda_check (ScDevice *device, cudaError_t status, const char *what);

/* CUDA keeps its current GPU for each thread, and a device may pass between threads. */
void sc_cuda_make_current (const ScDevice *device);

/* Also makes the GPU current, for the call that gets the stream. */
static inline cudaStream_t
sc_cuda_stream (const ScDevice *device)
{
  sc_cuda_make_current (device);
  return (cudaStream_t) device->queue;
}

static inline gint64
sc_cuda_time_when_idle (ScDevice *device)
{
  sc_device_finish (device, nullptr);
  return g_get_monotonic_time ();
}

/* Queues a kernel, unless the device has failed. */
template <typename... Parameters, typename... Arguments>
static void
sc_cuda_launch (ScDevice *device, void (*kernel) (Parameters...), dim3 grid, dim3 block,
                Arguments... arguments)
{
  if (sc_device_failed (device))
    return;

  gint64 start = device->longest_launch_us != nullptr ? sc_cuda_time_when_idle (device) : 0;

  /* clang-format off */
  kernel<<<grid, block, 0, sc_cuda_stream (device)>>> (arguments...);
  /* clang-format on */
  sc_cuda_check (device, cudaGetLastError (), "kernel launch");
  if (device->longest_launch_us != nullptr)
    *device->longest_launch_us =
        std::max (*device->longest_launch_us, sc_cuda_time_when_idle (device) - start);
}

/* As many blocks as the GPU can hold at once, for kernels that loop over their work. */
template <typename Kernel>
static int
sc_cuda_resident_blocks (ScDevice *device, Kernel kernel, int threads)
{
  int per_processor = 1;

  sc_cuda_make_current (device);

  sc_cuda_check (device,
                 cudaOccupancyMaxActiveBlocksPerMultiprocessor (&per_processor, kernel, threads, 0),
                 "occupancy query");
  return per_processor * device->info.processors;
}

/* One thread a pixel. A warp covers 32 neighbours of one row, so its accesses coalesce. */
constexpr int PIXEL_BLOCK_ROWS = 8;
constexpr int PIXEL_BLOCK_THREADS = WARP * PIXEL_BLOCK_ROWS;

static __device__ __forceinline__ int
sc_thread_x ()
{
  return blockIdx.x * blockDim.x + threadIdx.x;
}
static __device__ __forceinline__ int
sc_thread_y ()
{
  return blockIdx.y * blockDim.y + threadIdx.y;
}

template <typename... Parameters, typename... Arguments>
static void
sc_cuda_launch_pixels (ScDevice *device, void (*kernel) (Parameters...), int width, int height,
                       Arguments... arguments)
{
  sc_cuda_launch (device, kernel,
                  dim3 (sc_div_up (width, WARP), sc_div_up (height, PIXEL_BLOCK_ROWS)),
                  dim3 (WARP, PIXEL_BLOCK_ROWS), arguments...);
}

template <typename Job, void (*at) (const Job *, int, int)>
static __global__ void
sc_per_pixel_kernel (const __grid_constant__ Job job)
{
  int x = sc_thread_x (), y = sc_thread_y ();

  if (x < job.width && y < job.height)
    at (&job, x, y);
}

/* The operation that calls at (job, x, y) for job->width by job->height pixels. */
template <typename Job, void (*at) (const Job *, int, int)>
static void
sc_cuda_per_pixel (ScDevice *device, const Job *job)
{
  sc_cuda_launch_pixels (device, sc_per_pixel_kernel<Job, at>, job->width, job->height, *job);
}

/* One thread a run of consecutive items. */
constexpr int RUN_BLOCK_THREADS = 128;

template <typename Job, void (*run) (const Job *, int, int), int LENGTH>
static __global__ void
sc_per_run_kernel (const __grid_constant__ Job job)
{
  int first = sc_thread_x () * LENGTH;

  if (first < job.count)
    run (&job, first, min (first + LENGTH, job.count));
}

/* The operation that calls run (job, first, end) on runs of job->count items. Long runs suit a
 * function that adds its items up before it touches shared sums. */
template <typename Job, void (*run) (const Job *, int, int), int LENGTH>
static void
sc_cuda_per_run (ScDevice *device, const Job *job)
{
  if (job->count > 0)
    sc_cuda_launch (device, sc_per_run_kernel<Job, run, LENGTH>,
                    sc_div_up (job->count, LENGTH * RUN_BLOCK_THREADS), RUN_BLOCK_THREADS, *job);
}
