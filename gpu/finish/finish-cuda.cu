#include "gpu/core/cuda.cuh"
#include "gpu/finish/finish-math.h"

SC_INLINE void
filter_down_at (const ScFilterJob *job, int x, int y)
{
  float sum = 0.0f;

  for (int tap = 0; tap < job->n_taps; tap++)
    sum += job->weights[sc_index (tap, y, job->n_taps)]
           * job->from[sc_index (x, job->first[y] + tap, job->from_width)];
  job->to[sc_index (x, y, job->width)] = sum;
}

const ScFinishOps sc_finish_ops_cuda = {
  .to_light = sc_cuda_per_pixel<ScToLightJob, sc_to_light_at>,
  .from_light = sc_cuda_per_pixel<ScFromLightJob, sc_from_light_at>,
  .filter_across = sc_cuda_per_pixel<ScFilterJob, sc_filter_across_at>,
  .filter_down = sc_cuda_per_pixel<ScFilterJob, filter_down_at>,
  .clearance = sc_cuda_per_pixel<ScClearanceJob, sc_clearance_at>,
  .compose = sc_cuda_per_pixel<ScComposeJob, sc_compose_at>,
};
