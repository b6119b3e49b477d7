#include "gpu/core/cuda.cuh"
#include "gpu/noise/hot-pixels-math.h"
#include "gpu/noise/noise-math.h"
#include "gpu/noise/survey-math.h"

const ScNoiseOps sc_noise_ops_cuda = {
  .block_energy = sc_cuda_per_pixel<ScBlockEnergyJob, sc_block_energy_at>,
  .mosaic = sc_cuda_per_pixel<ScMosaicJob, sc_mosaic_at>,
  .bands = sc_cuda_per_pixel<ScBandsJob, sc_bands_at>,
  .hot_pixels = sc_cuda_per_pixel<ScHotPixelsJob, sc_hot_pixels_at>,
};
