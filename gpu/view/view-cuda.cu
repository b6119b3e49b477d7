#include "gpu/core/cuda.cuh"
#include "gpu/view/objects-math.h"
#include "gpu/view/view-math.h"

SC_INLINE void
resample_at (const ScResampleJob *job, int x, int y)
{
  ScTaps across = sc_taps (&job->across, x), down = sc_taps (&job->down, y);

  for (int c = 0; c < job->channels; c++)
    {
      int sum = 0;
      SC_UNROLL
      for (int tap = 0; tap < 9; tap++)
        sum += down.weight[tap / 3] * across.weight[tap % 3]
               * job->from[sc_index (across.texel[tap % 3], down.texel[tap / 3], job->across.size)
                               * job->channels
                           + c];
      job->to[sc_index (x, y, job->pitch) * job->channels + c] = sc_weighted_byte (sum);
    }
}

const ScViewOps sc_view_ops_cuda = {
  .color_layer = sc_cuda_per_pixel<ScColorLayerJob, sc_color_layer_at>,
  .stroke_layer = sc_cuda_per_pixel<ScStrokeLayerJob, sc_stroke_layer_at>,
  .matte_layer = sc_cuda_per_pixel<ScMatteLayerJob, sc_matte_layer_at>,
  .highlight_layer = sc_cuda_per_pixel<ScHighlightLayerJob, sc_highlight_layer_at>,
  .halve = sc_cuda_per_pixel<ScHalveJob, sc_halve_at>,
  .resample = sc_cuda_per_pixel<ScResampleJob, resample_at>,
  .sample_objects = sc_cuda_per_pixel<ScSampleObjectsJob, sc_sample_objects_at>,
  .outline_objects = sc_cuda_per_pixel<ScOutlineObjectsJob, sc_outline_objects_at>,
  .shade = sc_cuda_per_pixel<ScShadeJob, sc_shade_at>,
};
