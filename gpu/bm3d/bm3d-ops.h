/* The kernels of bm3d.c. They work on padded planes in opponent color, whose sides are multiples of
 * SC_GROUP_STEP. */
#pragma once

#include "gpu/noise/profile.h"
#include "gpu/noise/transform.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

#define SC_BLOCK_SIDE SC_DCT_SIDE
#define SC_BLOCK_AREA (SC_BLOCK_SIDE * SC_BLOCK_SIDE)
#define SC_GROUP_SIZE 16
/* A group has its own block at every fourth pixel, across and down. */
#define SC_GROUP_STEP 4
/* Its other blocks lie from SC_SEARCH_REACH before that to one less after it. */
#define SC_SEARCH_REACH 16
#define SC_SEARCH_SIDE (2 * SC_SEARCH_REACH)
#define SC_SEARCH_AREA (SC_SEARCH_SIDE * SC_SEARCH_SIDE)
#define SC_BM3D_PADDING 8

/* Places in the search window, in reading order. The group's own is first, then the most alike. */
typedef struct
{
  uint16_t place[SC_GROUP_SIZE];
} ScMatches;

typedef struct
{
  int width, height; /* of the padded planes */
  int image_width, image_height;
  ScPlanes image, padded;
} ScPadJob;

typedef struct
{
  int width, height; /* of the image */
  int padded_width;
  ScPlanes padded, image;
  float sigma_at_black, sigma_at_white;
} ScUnpadJob;

/* The rows of groups that one call works on. */
typedef struct
{
  int width, height; /* of the planes */
  int first, end;
} ScGroupRows;

typedef struct
{
  ScGroupRows rows;
  const float *brightness;
  ScMatches *matches;
} ScMatchJob;

/* What a pass knows of the noise, in the basis that it transforms blocks to. */
typedef struct
{
  float curve[SC_NOISE_KNOTS];
  float variance[3][SC_BLOCK_AREA]; /* for each channel, as a multiple of the curve */
  /* How a basis vector correlates with itself: by shift, then by vector. */
  float overlap[SC_BLOCK_SIDE][SC_BLOCK_SIDE];
  float window[SC_BLOCK_AREA];
} ScGroupTables;

/* Adds up what the groups take for noise. The sums are integers, so their order does not matter. */
typedef struct
{
  ScGroupRows rows;
  ScPlanes noisy;
  ScPlanes pilot; /* the first pass's result; without channels in the first pass */
  const ScMatches *matches;
  const ScGroupTables *tables;
  float units[3];   /* of the sums, in a level */
  int32_t *removed; /* a plane a channel */
  int32_t *weights;
} ScGroupFilterJob;

/* For one channel. `to` may be `noisy`. */
typedef struct
{
  int width, height;
  float units;
  const float *noisy;
  const int32_t *removed, *weights;
  float *to;
} ScSubtractJob;

/* What a plane at half size, `reduced`, lacks in the low frequencies of `coarse`. */
typedef struct
{
  int width, height;
  const float *coarse, *reduced;
  float *to;
} ScShortfallJob;

typedef struct
{
  int width, height; /* of `half` */
  const float *half;
  float *to;
} ScAddEnlargedJob;

struct ScBm3dOps
{
  void (*pad) (ScDevice *device, const ScPadJob *job);
  void (*unpad) (ScDevice *device, const ScUnpadJob *job);
  void (*match) (ScDevice *device, const ScMatchJob *job);
  void (*filter) (ScDevice *device, const ScGroupFilterJob *job);
  void (*subtract) (ScDevice *device, const ScSubtractJob *job);
  void (*shortfall) (ScDevice *device, const ScShortfallJob *job);
  void (*add_enlarged) (ScDevice *device, const ScAddEnlargedJob *job);
};

extern const ScBm3dOps sc_bm3d_ops_cpu;
extern const ScBm3dOps sc_bm3d_ops_cuda;

SC_INLINE int
sc_count_groups (int pixels)
{
  return (pixels - SC_BLOCK_SIDE) / SC_GROUP_STEP + 1;
}

G_END_DECLS
