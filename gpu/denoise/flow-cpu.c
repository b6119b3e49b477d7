#include "gpu/core/cpu.h"
#include "gpu/denoise/flow.h"

SC_INLINE float
step_at (const ScFlowJob *job, ScFlowKind kind, const float *const rows[3], float input, int left,
         int x, int right)
{
  float around[3][3];

  SC_UNROLL
  for (int i = 0; i < 3; i++)
    {
      around[i][0] = rows[i][left];
      around[i][1] = rows[i][x];
      around[i][2] = rows[i][right];
    }
  return sc_flow_step (kind, around[0], around[1], around[2], input, job->lambda, job->timestep);
}

/* `row` counts through all planes. */
SC_INLINE void
step_row (const ScFlowJob *job, ScFlowKind kind, int row)
{
  int width = job->width, y = row % job->height, last = width - 1;
  const float *input = job->input + sc_index (0, row, width), *rows[3];
  float *to = job->to + sc_index (0, row, width);

  for (int i = 0; i < 3; i++)
    rows[i] = job->from + sc_index (0, row - y + sc_mirror (y + i - 1, job->height), width);

  to[0] = step_at (job, kind, rows, input[0], sc_mirror (-1, width), 0, sc_mirror (1, width));
  SC_INDEPENDENT
  for (int x = 1; x < last; x++)
    to[x] = step_at (job, kind, rows, input[x], x - 1, x, x + 1);
  to[last] = step_at (job, kind, rows, input[last], sc_mirror (last - 1, width), last,
                      sc_mirror (width, width));
}

SC_VECTORIZED static void
step_rows (const void *data, int first, int end)
{
  const ScFlowJob job = *(const ScFlowJob *) data;

  for (int row = first; row < end; row++)
    if (job.kind == SC_FLOW_DIFFUSION)
      step_row (&job, SC_FLOW_DIFFUSION, row);
    else
      step_row (&job, SC_FLOW_TV, row);
}

static int
advance (ScDevice *device, const ScFlowJob *job, int steps G_GNUC_UNUSED)
{
  sc_cpu_run_rows (device, job->width, job->height * job->channels, step_rows, job);
  return 1;
}

const ScFlowOps sc_flow_ops_cpu = { .advance = advance };
