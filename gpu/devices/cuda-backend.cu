#include "config.h"

#include "gpu/devices/backends.h"

#include <glib/gi18n-lib.h>

#include "gpu/bm3d/bm3d-ops.h"
#include "gpu/core/cuda.cuh"
#include "gpu/cut/energy.h"
#include "gpu/cut/parts.h"
#include "gpu/finish/finish-ops.h"
#include "gpu/labels/raster-ops.h"
#include "gpu/matte/matte-ops.h"
#include "gpu/maxflow/maxflow.h"
#include "gpu/net/net-ops.h"
#include "gpu/noise/noise-ops.h"
#include "gpu/palette/histogram.h"
#include "gpu/palette/nearest.h"
#include "gpu/palette/palette-ops.h"
#include "gpu/pixels/pixels.h"
#include "gpu/view/view-ops.h"

constexpr int OLDEST_ARCHITECTURE = 75;

/* Getting memory back takes milliseconds, so up to here the pool gives none up on its own. */
constexpr uint64_t POOL_ALWAYS_KEEPS = 2800000000;

static const char *
explain_missing_gpu (cudaError_t status)
{
  int driver = 0;

  if (cudaDriverGetVersion (&driver) != cudaSuccess || driver == 0)
    return _ ("No NVIDIA driver is installed");
  if (status == cudaErrorInsufficientDriver)
    return _ ("The NVIDIA driver is too old for this build of Seedcut");
  if (status == cudaErrorNoDevice)
    return _ ("No NVIDIA GPU was found");
  if (status == cudaSuccess)
    return _ ("The NVIDIA GPU is too old: compute capability 7.5 is needed");
  return cudaGetErrorString (status);
}

static gboolean
list (GArray *infos, GError **error)
{
  guint known = infos->len;
  int count = 0;
  cudaError_t status = cudaGetDeviceCount (&count);

  for (int ordinal = 0; status == cudaSuccess && ordinal < count; ordinal++)
    {
      cudaDeviceProp properties;
      status = cudaGetDeviceProperties (&properties, ordinal);
      if (status != cudaSuccess || properties.major * 10 + properties.minor < OLDEST_ARCHITECTURE)
        continue;

      ScDeviceInfo info = { &sc_backend_cuda, ordinal, properties.multiProcessorCount,
                            properties.totalGlobalMem, "" };
      g_strlcpy (info.name, properties.name, sizeof info.name);
      g_array_append_val (infos, info);
    }
  if (infos->len == known)
    g_set_error_literal (error, SC_DEVICE_ERROR, SC_DEVICE_ERROR_UNAVAILABLE,
                         explain_missing_gpu (status));
  return infos->len > known;
}

/* A context reserves 1 KB of stack for every thread that the GPU can hold, which is 280 MB on a
 * large one. From less, it grows to what the kernels need. */
static void
shrink_stacks ()
{
  static gsize done;

  if (!g_once_init_enter (&done))
    return;
  if (cudaDeviceSetLimit (cudaLimitStackSize, 0) != cudaSuccess)
    cudaGetLastError ();
  g_once_init_leave (&done, 1);
}

static void
open_stream (ScDevice *device, ScPriority priority)
{
  cudaStream_t stream = nullptr;
  int lowest = 0, highest = 0;

  if (sc_cuda_check (device, cudaSetDevice (device->info.ordinal), "cudaSetDevice")
      && sc_cuda_check (device, cudaDeviceGetStreamPriorityRange (&lowest, &highest),
                        "cudaDeviceGetStreamPriorityRange"))
    sc_cuda_check (
        device,
        cudaStreamCreateWithPriority (&stream, cudaStreamNonBlocking,
                                      priority == SC_PRIORITY_DISPLAY ? highest : lowest),
        "cudaStreamCreate");
  device->queue = stream;
  if (stream != nullptr)
    shrink_stacks ();
}

static cudaMemPool_t
memory_pool (const ScDevice *device)
{
  cudaMemPool_t pool = nullptr;

  cudaDeviceGetDefaultMemPool (&pool, device->info.ordinal);
  return pool;
}

static void
close_stream (ScDevice *device)
{
  if (device->queue != nullptr)
    cudaStreamDestroy (sc_cuda_stream (device));
}

static uint64_t
pool_figure (const ScDevice *device, cudaMemPoolAttr which)
{
  uint64_t bytes = 0;

  cudaMemPoolGetAttribute (memory_pool (device), which, &bytes);
  return bytes;
}

/* Gaps between buffers would let the pool grow well past what they ever needed at once. */
static void
limit_pool (const ScDevice *device, gsize coming)
{
  uint64_t needed = std::max (pool_figure (device, cudaMemPoolAttrUsedMemHigh),
                              pool_figure (device, cudaMemPoolAttrUsedMemCurrent) + coming);
  uint64_t kept = std::max (needed + needed / 10, POOL_ALWAYS_KEEPS);

  cudaMemPoolSetAttribute (memory_pool (device), cudaMemPoolAttrReleaseThreshold, &kept);
}

/* From the stream's pool, which keeps what is released, so that memory passes from buffers of one
 * size to those of another without a wait. */
static void *
allocate (ScDevice *device, gsize size)
{
  void *data = nullptr;

  limit_pool (device, size);

  cudaError_t status = cudaMallocAsync (&data, size, sc_cuda_stream (device));

  if (status == cudaErrorMemoryAllocation)
    cudaGetLastError ();
  else
    sc_cuda_check (device, status, "cudaMalloc");
  return status == cudaSuccess ? data : nullptr;
}

static void
release (ScDevice *device, void *data)
{
  cudaFreeAsync (data, sc_cuda_stream (device));
}

static void
trim (ScDevice *device)
{
  if (device->queue != nullptr && cudaStreamSynchronize (sc_cuda_stream (device)) == cudaSuccess)
    {
      uint64_t reset = 0;

      cudaMemPoolTrimTo (memory_pool (device), 0);
      cudaMemPoolSetAttribute (memory_pool (device), cudaMemPoolAttrUsedMemHigh, &reset);
      cudaMemPoolSetAttribute (memory_pool (device), cudaMemPoolAttrReservedMemHigh, &reset);
    }
}

static gsize
peak_memory (ScDevice *device)
{
  size_t available = 0, total = 0;

  sc_cuda_make_current (device);

  sc_cuda_check (device, cudaMemGetInfo (&available, &total), "cudaMemGetInfo");
  return total - available - pool_figure (device, cudaMemPoolAttrReservedMemCurrent)
         + pool_figure (device, cudaMemPoolAttrReservedMemHigh);
}

static void
wait_for_stream (ScDevice *device)
{
  if (device->queue != nullptr)
    sc_cuda_check (device, cudaStreamSynchronize (sc_cuda_stream (device)), "a kernel");
}

/* An upload from pageable memory is staged before cudaMemcpyAsync() returns. A download has no
 * such promise. */
static void
copy (ScDevice *device, void *to, const void *from, gsize size, ScCopyKind kind)
{
  cudaMemcpyKind direction = kind == SC_COPY_TO_DEVICE ? cudaMemcpyHostToDevice
                             : kind == SC_COPY_TO_HOST ? cudaMemcpyDeviceToHost
                                                       : cudaMemcpyDeviceToDevice;

  /* A copy that waits for the kernels itself would hold up other threads' copies meanwhile. */
  if (kind == SC_COPY_TO_HOST)
    wait_for_stream (device);
  sc_cuda_check (device, cudaMemcpyAsync (to, from, size, direction, sc_cuda_stream (device)),
                 "cudaMemcpy");
  if (kind == SC_COPY_TO_HOST)
    wait_for_stream (device);
}

static void
fill (ScDevice *device, void *data, guint8 byte, gsize size)
{
  sc_cuda_check (device, cudaMemsetAsync (data, byte, size, sc_cuda_stream (device)), "cudaMemset");
}

const ScBackend sc_backend_cuda = {
  .id = "cuda",
  .is_host = FALSE,
  .list = list,
  .open = open_stream,
  .close = close_stream,
  .open_host = sc_cpu_open_host,
  .allocate = allocate,
  .release = release,
  .trim = trim,
  .peak_memory = peak_memory,
  .copy = copy,
  .fill = fill,
  .wait = wait_for_stream,
  .pixels = &sc_pixel_ops_cuda,
  .noise = &sc_noise_ops_cuda,
  .bm3d = &sc_bm3d_ops_cuda,
  .energy = &sc_energy_ops_cuda,
  .maxflow = &sc_maxflow_ops_cuda,
  .parts = &sc_parts_ops_cuda,
  .raster = &sc_raster_ops_cuda,
  .matte = &sc_matte_ops_cuda,
  .histogram = &sc_histogram_ops_cuda,
  .nearest = &sc_nearest_ops_cuda,
  .palette = &sc_palette_ops_cuda,
  .finish = &sc_finish_ops_cuda,
  .view = &sc_view_ops_cuda,
  .net = &sc_net_ops_cuda,
};
