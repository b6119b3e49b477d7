#include "gpu/core/cuda.cuh"
#include "gpu/labels/raster-ops.h"

constexpr int STRIPES_PER_BLOCK = 8;

/* One warp a stripe. */
template <typename Pixel>
static __global__ void
paint_kernel (const __grid_constant__ ScPaintStripesJob job)
{
  int index = blockIdx.x * STRIPES_PER_BLOCK + threadIdx.y;

  if (index >= job.count)
    return;

  ScStripe stripe = job.stripes[index];
  for (int x = stripe.left + threadIdx.x; x < stripe.end; x += WARP)
    ((Pixel *) job.plane)[sc_index (x, stripe.y, job.width)] = (Pixel) stripe.value;
}

template <typename Pixel>
static void
paint (ScDevice *device, const ScPaintStripesJob *job)
{
  if (job->count > 0)
    sc_cuda_launch (device, paint_kernel<Pixel>, sc_div_up (job->count, STRIPES_PER_BLOCK),
                    dim3 (WARP, STRIPES_PER_BLOCK), *job);
}

const ScRasterOps sc_raster_ops_cuda = {
  .paint_bytes = paint<uint8_t>,
  .paint_ids = paint<uint16_t>,
  .pack_bits = sc_cuda_per_pixel<ScPackBitsJob, sc_pack_bits_at>,
  .trace_rows = sc_cuda_per_run<ScTraceRowsJob, sc_trace_rows, 1>,
  .unite = sc_cuda_per_pixel<ScUniteJob, sc_unite_at>,
};
