#include "gpu/core/cpu.h"
#include "gpu/finish/finish-math.h"

SC_CPU_PER_PIXEL (to_light, ScToLightJob, sc_to_light_at)
SC_CPU_PER_PIXEL (from_light, ScFromLightJob, sc_from_light_at)
SC_CPU_PER_PIXEL (filter_across, ScFilterJob, sc_filter_across_at)
SC_CPU_PER_PIXEL (clearance, ScClearanceJob, sc_clearance_at)
SC_CPU_PER_PIXEL (compose, ScComposeJob, sc_compose_at)

/* Whole rows are added, which vectorises and sums in the order that the GPU does. */
SC_VECTORIZED static void
filter_down_rows (const void *data, int first, int end)
{
  const ScFilterJob job = *(const ScFilterJob *) data;

  for (int y = first; y < end; y++)
    {
      float *restrict to = job.to + sc_index (0, y, job.width);

      memset (to, 0, job.width * sizeof *to);
      for (int tap = 0; tap < job.n_taps; tap++)
        {
          const float *restrict from = job.from + sc_index (0, job.first[y] + tap, job.from_width);
          float weight = job.weights[sc_index (tap, y, job.n_taps)];

          for (int x = 0; x < job.width; x++)
            to[x] += weight * from[x];
        }
    }
}

static void
filter_down (ScDevice *device, const ScFilterJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, filter_down_rows, job);
}

const ScFinishOps sc_finish_ops_cpu = {
  .to_light = to_light,
  .from_light = from_light,
  .filter_across = filter_across,
  .filter_down = filter_down,
  .clearance = clearance,
  .compose = compose,
};
