#include "gpu/core/cuda.cuh"
#include "gpu/pixels/pixels-math.h"

const ScPixelOps sc_pixel_ops_cuda = {
  .unpack = sc_cuda_per_pixel<ScUnpackJob, sc_unpack_at>,
  .pack = sc_cuda_per_pixel<ScPackJob, sc_pack_at>,
  .shrink = sc_cuda_per_pixel<ScShrinkJob, sc_shrink_at>,
  .coverage = sc_cuda_per_pixel<ScCoverageJob, sc_coverage_at>,
  .gather_visible = sc_cuda_per_pixel<ScFillJob, sc_gather_visible_at>,
  .spread_visible = sc_cuda_per_pixel<ScFillJob, sc_spread_visible_at>,
};
