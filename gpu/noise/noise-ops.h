/* The kernels of this folder. */
#pragma once

#include "gpu/noise/profile.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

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

/* What a transparent pixel adds to the share of clipped samples. */
#define SC_HIDDEN_FLAW 1e6f

/* Lays squares from an even lattice side by side, reduced by `factor` and in opponent color. */
typedef struct
{
  int width, height; /* of the mosaic */
  int side;
  int image_width, image_height, factor;
  ScPlanes image;
  const float *alpha; /* may be NULL */
  float *mosaic;      /* a plane of flaws, and then one a channel */
} ScMosaicJob;

/* A block's mean, and then the mean squared coefficient of each band. */
typedef struct
{
  float band[SC_NOISE_BANDS];
} ScBands;

typedef struct
{
  int width, height; /* in blocks */
  const float *plane;
  ScBands *blocks;
} ScBandsJob;

typedef struct
{
  int width, height;
  const float *from;
  float *to;
} ScHotPixelsJob;

struct ScNoiseOps
{
  void (*block_energy) (ScDevice *device, const ScBlockEnergyJob *job);
  void (*mosaic) (ScDevice *device, const ScMosaicJob *job);
  void (*bands) (ScDevice *device, const ScBandsJob *job);
  void (*hot_pixels) (ScDevice *device, const ScHotPixelsJob *job);
};

extern const ScNoiseOps sc_noise_ops_cpu;
extern const ScNoiseOps sc_noise_ops_cuda;

G_END_DECLS
