/* Estimates an image's noise. */
#pragma once

#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

/* What an image's noise is like. Levels are standard deviations in one channel. */
typedef struct
{
  float sigma;      /* of white noise that would need as much smoothing */
  float fine_sigma; /* measured at the finest scale */
  float coarseness; /* 0 for white noise, and towards 1 for a camera's */
} ScNoise;

/* Mean squared coefficients of one block. */
typedef struct
{
  float detail; /* low frequencies, of all channels; negative if a pixel is transparent */
  float noise;  /* high frequencies, averaged over the channels */
  int clipped;  /* samples at 0 or 255 */
} ScBlockEnergy;

/* Measures blocks on an even lattice, in the image reduced by `factor`. */
typedef struct
{
  int width, height; /* of the lattice */
  int image_width, image_height, factor;
  ScPlanes image;
  const float *alpha; /* may be NULL */
  ScBlockEnergy *blocks;
} ScBlockEnergyJob;

struct ScNoiseOps
{
  void (*block_energy) (ScDevice *device, const ScBlockEnergyJob *job);
};

extern const ScNoiseOps sc_noise_ops_cpu;
extern const ScNoiseOps sc_noise_ops_cuda;

/* `alpha` may be NULL. */
ScNoise sc_noise_estimate (const ScBuffer *image, const ScBuffer *alpha);

G_END_DECLS
