/* The sliding DCT filter (Yu and Sapiro, 2011) at three scales. */
#pragma once

#include "gpu/noise/transform.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

#define SC_DCT_SCALES 3

enum
{
  SC_DCT_SIGMA,
};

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
  ScPlanes from, to;
} ScToOpponentJob;

/* Works in place. */
typedef struct
{
  int width, height;
  ScPlanes planes;
  float clipped_sigma; /* the noise that clipping at 0 and 255 has biased */
} ScFromOpponentJob;

/* Replaces the low frequencies of `fine`, which are `reduced`, with `coarse`. */
typedef struct
{
  int width, height;
  int coarse_width, coarse_height;
  const float *coarse, *reduced;
  float *fine;
} ScMergeScalesJob;

typedef struct
{
  void (*to_opponent) (ScDevice *device, const ScToOpponentJob *job);
  void (*from_opponent) (ScDevice *device, const ScFromOpponentJob *job);
  void (*filter) (ScDevice *device, const ScDctFilterJob *job);
  void (*merge_scales) (ScDevice *device, const ScMergeScalesJob *job);
} ScDctOps;

extern const ScDctOps sc_dct_ops_cpu;
extern const ScDctOps sc_dct_ops_cuda;

G_END_DECLS
