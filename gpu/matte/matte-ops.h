/* The operations behind matte.h. */
#pragma once

#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

#define SC_EDGE_TILE 16
#define SC_FAR 65535
#define SC_BOTH_SIDES 3

/* Which side of the cut a pixel is on. Transparent pixels are on neither. */
typedef struct
{
  const uint8_t *cut;
  const float *alpha; /* may be NULL */
  int invert;
} ScSides;

/* The sides within reach of each tile: 1 for the object, 2 for the background. */
typedef struct
{
  const uint8_t *sides;
  int across;
} ScTiles;

typedef struct
{
  int width, height; /* in tiles */
  int image_width, image_height;
  ScSides sides;
  uint8_t *to; /* the sides in each tile itself */
} ScSurveyTilesJob;

typedef struct
{
  int width, height; /* in tiles */
  int reach;         /* in pixels */
  const uint8_t *from;
  uint8_t *to;
} ScSpreadTilesJob;

typedef struct
{
  int width, height, reach;
  ScSides sides;
  ScTiles tiles;
  uint8_t *vertical; /* the distance to the other side in the pixel's column */
} ScMeasureColumnsJob;

typedef struct
{
  int width, height, reach;
  ScSides sides;
  ScTiles tiles;
  const uint8_t *vertical;
  uint16_t *distance2; /* the squared distance to the other side; SC_FAR when out of reach */
} ScMeasureRowsJob;

typedef struct
{
  int width, height, grow;
  ScSides sides;
  const uint16_t *distance2; /* may be NULL if `grow` is 0 */
  uint8_t *mask;
} ScGrowMaskJob;

/* Takes the extreme along a line, `grow` pixels each way. */
typedef struct
{
  int width, height, grow;
  int dx, dy;
  ScTiles tiles;
  const float *alpha; /* may be NULL */
  const float *from;
  float *to;
} ScGrowMatteJob;

/* How far each pixel is from the cut. */
typedef struct
{
  const uint16_t *distance2;
  int band_width;
} ScDepths;

/* Weighted sums of 1, of the colour round mid-grey, and of its six products. */
#define SC_MOMENTS 10

typedef struct
{
  float side[2][SC_MOMENTS]; /* background, object */
} ScColorModel;

typedef struct
{
  int cell_side, across, down;
  const ScColorModel *cells;
} ScModelGrid;

typedef struct
{
  int width, height; /* in cells */
  int image_width, image_height, cell_side;
  ScSides sides;
  ScTiles tiles;
  ScDepths depths;
  ScPlanes image;
  const uint8_t *seeds; /* may be NULL */
  ScColorModel *to;
} ScModelCellsJob;

typedef struct
{
  int width, height; /* in cells */
  const ScColorModel *from;
  ScColorModel *to;
  int dx, dy;
} ScBlurModelsJob;

/* The pixels whose windows touch the band. A job's `count` is how many there are. */
typedef struct
{
  const int32_t *pixels; /* in any order */
  int image_width, image_height;
} ScBand;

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
  int count; /* of the image's pixels */
  ScSides sides;
  ScDepths depths;
  ScSum *band_size; /* zeroed */
  int32_t *band;
  int32_t *place; /* where each of the band's pixels is in that list */
  float *matte;   /* from 0 to 1 */
} ScListBandJob;

typedef struct
{
  int count;
  ScBand band;
  ScSides sides;
  ScDepths depths;
  ScModelGrid models;
  ScPlanes image;
  const uint8_t *seeds; /* may be NULL */
  ScBandPixel *pixels;
  float *matte;
} ScPrepareBandJob;

typedef struct
{
  int count;
  ScBand band;
  ScPlanes image;
  const ScBandPixel *pixels;
  const float *matte;
  ScColor *fits; /* each window's alpha as a linear function of colour */
} ScFitWindowsJob;

typedef struct
{
  int count;
  ScBand band;
  ScDepths depths;
  ScPlanes image;
  const int32_t *place;
  const ScColor *fits;
  ScBandPixel *pixels;
  float *matte;
} ScRelaxJob;

typedef struct
{
  int count;
  const int32_t *band;
  float *matte;
} ScSharpenJob;

typedef struct
{
  int count;
  ScBand band;
  ScModelGrid models;
  ScPlanes image;
  const float *alpha; /* may be NULL */
  const float *matte;
  ScPlanes colors;
} ScCleanFringeJob;

struct ScMatteOps
{
  void (*survey_tiles) (ScDevice *device, const ScSurveyTilesJob *job);
  void (*spread_tiles) (ScDevice *device, const ScSpreadTilesJob *job);
  void (*measure_columns) (ScDevice *device, const ScMeasureColumnsJob *job);
  void (*measure_rows) (ScDevice *device, const ScMeasureRowsJob *job);
  void (*grow_mask) (ScDevice *device, const ScGrowMaskJob *job);
  void (*grow_matte) (ScDevice *device, const ScGrowMatteJob *job);

  void (*model_cells) (ScDevice *device, const ScModelCellsJob *job);
  void (*blur_models) (ScDevice *device, const ScBlurModelsJob *job);
  void (*list_band) (ScDevice *device, const ScListBandJob *job);
  void (*prepare_band) (ScDevice *device, const ScPrepareBandJob *job);
  void (*fit_windows) (ScDevice *device, const ScFitWindowsJob *job);
  void (*relax) (ScDevice *device, const ScRelaxJob *job);
  void (*sharpen) (ScDevice *device, const ScSharpenJob *job);
  void (*clean_fringe) (ScDevice *device, const ScCleanFringeJob *job);
};

extern const ScMatteOps sc_matte_ops_cpu;
extern const ScMatteOps sc_matte_ops_cuda;

G_END_DECLS
