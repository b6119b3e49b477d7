/* The sliding DCT filter (Yu and Sapiro, 2011) at three scales, and the noise estimate that shares
 * its transform. */
#pragma once

#include "gpu/core/watch.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

#define SC_DCT_SIDE 8
#define SC_DCT_SCALES 3

/* What an image's noise is like. Levels are standard deviations in one channel. */
typedef struct
{
  float sigma;      /* of white noise that would need as much smoothing */
  float fine_sigma; /* measured at the finest scale */
  float coarseness; /* 0 for white noise, and towards 1 for a camera's */
} ScNoise;

/* One pass over one plane. */
typedef struct
{
  int width, height;
  int first, end; /* the rows that are written */
  float sigma;
  const float *noisy;
  const float *pilot; /* the first pass's result; NULL in the first pass */
  float *to;
} ScDctFilterJob;

typedef struct
{
  int width, height;
  ScPlanes from, to;   /* may be the same */
  float clipped_sigma; /* on the way back: the noise that clipping at 0 and 255 has biased */
} ScOpponentJob;

/* Replaces the low frequencies of `fine`, which are `reduced`, with `coarse`. */
typedef struct
{
  int width, height;
  int coarse_width, coarse_height;
  const float *coarse, *reduced;
  float *fine;
} ScMergeScalesJob;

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

struct ScDctOps
{
  void (*to_opponent) (ScDevice *device, const ScOpponentJob *job);
  void (*from_opponent) (ScDevice *device, const ScOpponentJob *job);
  void (*filter) (ScDevice *device, const ScDctFilterJob *job);
  void (*merge_scales) (ScDevice *device, const ScMergeScalesJob *job);
  void (*block_energy) (ScDevice *device, const ScBlockEnergyJob *job);
};

extern const ScDctOps sc_dct_ops_cpu;
extern const ScDctOps sc_dct_ops_cuda;

/* Returns NULL if cancelled or if the device fails. */
ScBuffer *sc_dct_denoise (const ScBuffer *image, const ScNoise *noise, const ScWatch *watch);

/* `alpha` may be NULL. */
ScNoise sc_noise_estimate (const ScBuffer *image, const ScBuffer *alpha);

G_END_DECLS
