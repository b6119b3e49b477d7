#include "gpu/core/cpu.h"
#include "gpu/denoise/noise-math.h"

SC_VECTORIZED static void
measure_block_rows (const void *data, int first, int end)
{
  const ScBlockEnergyJob job = *(const ScBlockEnergyJob *) data;

  for (int y = first; y < end; y++)
    for (int x = 0; x < job.width; x++)
      sc_block_energy_at (&job, x, y);
}

static void
block_energy (ScDevice *device, const ScBlockEnergyJob *job)
{
  sc_cpu_run (device, job->height, 1, measure_block_rows, job);
}

const ScNoiseOps sc_noise_ops_cpu = { .block_energy = block_energy };
