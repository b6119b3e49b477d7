#include "gpu/bm3d/filter.cuh"
#include "gpu/bm3d/match.cuh"
#include "gpu/bm3d/planes-math.h"

static void
match (ScDevice *device, const ScMatchJob *job)
{
  sc_cuda_launch (device, match_kernel,
                  dim3 (sc_div_up (sc_count_groups (job->rows.width), MATCH_WARPS),
                        job->rows.end - job->rows.first),
                  dim3 (WARP, MATCH_WARPS), *job);
}

static void
filter (ScDevice *device, const ScGroupFilterJob *job)
{
  sc_cuda_launch (device, job->pilot.channels > 0 ? filter_kernel<true> : filter_kernel<false>,
                  dim3 (sc_count_groups (job->rows.width), job->rows.end - job->rows.first),
                  SC_BLOCK_AREA, *job);
}

const ScBm3dOps sc_bm3d_ops_cuda = {
  .pad = sc_cuda_per_pixel<ScPadJob, sc_pad_at>,
  .unpad = sc_cuda_per_pixel<ScUnpadJob, sc_unpad_at>,
  .match = match,
  .filter = filter,
  .subtract = sc_cuda_per_pixel<ScSubtractJob, sc_subtract_at>,
  .shortfall = sc_cuda_per_pixel<ScShortfallJob, sc_shortfall_at>,
  .add_enlarged = sc_cuda_per_pixel<ScAddEnlargedJob, sc_add_enlarged_at>,
};
