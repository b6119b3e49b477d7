#include "gpu/core/cpu.h"
#include "gpu/noise/hot-pixels-math.h"
#include "gpu/noise/noise-math.h"
#include "gpu/noise/survey-math.h"

SC_CPU_PER_PIXEL (mosaic, ScMosaicJob, sc_mosaic_at)
SC_CPU_PER_PIXEL (bands, ScBandsJob, sc_bands_at)
SC_CPU_PER_PIXEL (hot_pixels, ScHotPixelsJob, sc_hot_pixels_at)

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

const ScNoiseOps sc_noise_ops_cpu = {
  .block_energy = block_energy,
  .mosaic = mosaic,
  .bands = bands,
  .hot_pixels = hot_pixels,
};
