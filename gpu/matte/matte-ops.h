/* The operations behind matte.h. */
#pragma once

#include "gpu/matte/matte.h"

G_BEGIN_DECLS

#define SC_EDGE_TILE 16
#define SC_FAR 65535
#define SC_BOTH_SIDES 3

/* The cut's outline, and how far each pixel is from it. Transparent pixels are on neither side. */
typedef struct
{
  int width, height; /* of what is written: the image or its tiles */
  int image_width, image_height, tiles_across, tiles_down;
  const uint8_t *cut;
  const float *alpha; /* may be NULL */
  int invert, reach;
  uint8_t *tile_sides;   /* 1 for object pixels in a tile, 2 for background */
  uint8_t *nearby_sides; /* the same within reach of it */
  uint8_t *vertical;     /* the distance to the other side in the pixel's column */
  uint16_t *distance2;   /* the squared distance to it; SC_FAR when out of reach */
} ScOutline;

typedef struct
{
  int width, height;
  ScOutline outline;
  int grow;
  uint8_t *mask;
  int dx, dy; /* `grow_matte` takes the extreme along this line, `grow` pixels each way */
  const float *from;
  float *to;
} ScGrowJob;

/* Weighted sums of 1, of the colour round mid-grey, and of its six products. */
#define SC_MOMENTS 10

typedef struct
{
  float side[2][SC_MOMENTS]; /* background, object */
} ScColorModel;

typedef struct
{
  int width, height; /* in cells */
  const ScColorModel *from;
  ScColorModel *to;
  int dx, dy;
} ScBlurModelsJob;

/* A pixel of the band, and the 3x3 window round it. */
typedef struct
{
  float mean[3];
  float inverse[6];   /* of the covariance */
  float prior, trust; /* trust is 0 where alpha is fixed */
  float velocity;
} ScBandPixel;

typedef struct
{
  int width, height; /* of the image, or of its cells for `model_cells` */
  int count;         /* of the band's pixels, or of the image's for `list_band` */
  ScOutline outline;
  int band_width, cell_side, cells_across, cells_down;
  ScPlanes image;
  const uint8_t *seeds; /* may be NULL */
  ScColorModel *models;
  ScSum *band_size;
  int32_t *band;  /* its pixels, in any order */
  int32_t *place; /* where each of them is in that list */
  ScBandPixel *pixels;
  ScColor *fits; /* each window's alpha as a linear function of colour */
  float *matte;  /* from 0 to 1 */
  ScPlanes colors;
} ScBandJob;

struct ScMatteOps
{
  void (*survey_tiles) (ScDevice *device, const ScOutline *job);
  void (*spread_tiles) (ScDevice *device, const ScOutline *job);
  void (*measure_columns) (ScDevice *device, const ScOutline *job);
  void (*measure_rows) (ScDevice *device, const ScOutline *job);
  void (*grow_mask) (ScDevice *device, const ScGrowJob *job);
  void (*grow_matte) (ScDevice *device, const ScGrowJob *job);

  void (*model_cells) (ScDevice *device, const ScBandJob *job);
  void (*blur_models) (ScDevice *device, const ScBlurModelsJob *job);
  void (*list_band) (ScDevice *device, const ScBandJob *job);
  void (*prepare_band) (ScDevice *device, const ScBandJob *job);
  void (*fit_windows) (ScDevice *device, const ScBandJob *job);
  void (*relax) (ScDevice *device, const ScBandJob *job);
  void (*sharpen) (ScDevice *device, const ScBandJob *job);
  void (*clean_fringe) (ScDevice *device, const ScBandJob *job);
};

extern const ScMatteOps sc_matte_ops_cpu;
extern const ScMatteOps sc_matte_ops_cuda;

G_END_DECLS
