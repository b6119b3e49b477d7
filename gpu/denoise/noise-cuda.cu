#include "gpu/core/cuda.cuh"
#include "gpu/denoise/noise-math.h"

const ScNoiseOps sc_noise_ops_cuda = {
  .block_energy = sc_cuda_per_pixel<ScBlockEnergyJob, sc_block_energy_at>,
};
