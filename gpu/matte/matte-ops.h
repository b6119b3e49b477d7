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
  const float *matte; /* speaks instead of the sides, unless it is NULL */
  uint8_t *to;        /* the sides in each tile itself */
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

/* The band's width is chosen on a grid of cells of this many pixels a side. */
#define SC_EDGE_CELL 4

/* A plane of places has each unknown pixel's index in the band, and else one of these. */
enum
{
  SC_PLACE_BACKGROUND = -1,
  SC_PLACE_OBJECT = -2,
  SC_PLACE_TRANSPARENT = -3,
};

/* The pixels whose alpha is unknown. A job's `count` is how many there are. */
typedef struct
{
  int32_t *pixels; /* in any order */
  int32_t *places;
  int width, height; /* of the image */
} ScBand;

typedef struct
{
  float *values;
  int width, height;
} ScCells;

/* What decides whether a pixel is in the band. */
typedef struct
{
  ScSides sides;
  const uint8_t *seeds, *hints; /* may be NULL */
  const uint16_t *distance2;
  float core;       /* the band's least width */
  ScCells openness; /* from 1 up, the band reaches further; may have no values */
  int is_inherited; /* the openness comes from the reduced image, which has seen the hints */
  float limit;      /* on the distance at which it counts; 0 if the cells see to that */
} ScBandRule;

typedef struct
{
  float alpha, trust;
  float least, most; /* bounds on the result */
  float clarity;     /* how well colour tells the sides apart here, from 0 to 1 */
} ScPrior;

enum
{
  SC_CELL_ON_OUTLINE = 1,
  SC_CELL_NEAR_OUTLINE = 2,
  SC_CELL_HINTED = 4,
  SC_CELL_IN_BAND = 8,
};

typedef struct
{
  int width, height; /* in cells */
  ScBand band;
  ScBandRule rule;
  uint8_t *flags;
  float *mattes[2];
  ScSum *count; /* zeroed; for listing only */
} ScBandJob;

/* One axis of the cells' squared distance from the outline. */
typedef struct
{
  int width, height, reach; /* in cells */
  ScTiles tiles;
  const uint8_t *flags;
  const float *vertical; /* NULL for the first axis */
  float *to;
} ScMeasureCellsJob;

typedef struct
{
  int width, height; /* in cells */
  ScBand band;
  ScBandRule rule;
  const uint8_t *flags;
  const ScPrior *priors;
  const float *matte;
  float *to; /* the mean difference between matte and cut */
} ScWeighSoftnessJob;

typedef struct
{
  int width, height;
  ScCells from; /* twice as fine */
  float *to;
} ScHalveCellsJob;

typedef struct
{
  int width, height;
  ScCells softness;
  float gain;
  ScCells coarser;     /* openness; may have no values */
  const float *depth2; /* in cells; NULL but at the finest level */
  float reach;         /* in pixels */
  float *to;
} ScOpenCellsJob;

/* A known pixel, as seen from an unknown one. */
typedef struct
{
  uint32_t color; /* ten bits a channel */
  int16_t dx, dy; /* in pairs */
} ScSample;

typedef struct __attribute__ ((aligned (16)))
{
  ScSample side[2]; /* background, object */
} ScSamplePair;

/* One pair of samples serves a square of this many pixels a side. */
#define SC_PAIR_CELL 2

typedef struct
{
  const ScSamplePair *values;
  int width, height;
} ScPairs;

typedef struct
{
  int width, height; /* in pairs */
  ScBand band;
  ScBandRule rule;
  ScPlanes image;
  uint32_t *sought; /* the colour that each pair should explain */
  ScSamplePair *pairs[2];
} ScStartPairsJob;

typedef struct
{
  int width, height; /* in pairs */
  const uint32_t *sought;
  int round, radius;
  const ScSamplePair *from;
  ScSamplePair *to;
} ScFindPairsJob;

/* Each unknown pixel's equation has a term for each pixel of the 5x5 round it. Equations are
 * interleaved in groups, so that a warp reads a term at once. */
#define SC_EQUATION_TERMS 25
#define SC_EQUATION_GROUP 32

typedef struct
{
  int count;
  ScBand band;
  ScBandRule rule;
  ScPlanes image;
  ScPairs pairs;
  ScPrior *priors;
} ScWeighPriorsJob;

typedef struct
{
  int count;
  ScBand band;
  ScPlanes image;
  const ScPrior *priors;
  float *terms;
  float *mattes[2];
} ScWriteEquationsJob;

typedef struct
{
  int count;
  ScBand band;
  const ScPrior *priors;
  const float *terms;
  float momentum;
  const float *from;
  float *to; /* holds the step before `from` */
} ScRelaxJob;

typedef struct
{
  int count;
  ScBand band;
  float *matte;
} ScSharpenJob;

typedef struct
{
  int width, height;
  float scale_x, scale_y; /* its pixels for each of the full image */
} ScReduced;

static inline ScReduced
sc_reduced (int width, int height, int full_width, int full_height)
{
  ScReduced reduced = { width, height, (float) width / (float) full_width,
                        (float) height / (float) full_height };

  return reduced;
}

typedef struct
{
  int width, height; /* reduced */
  int full_width, full_height;
  ScBandRule from; /* its sides, seeds and hints */
  uint8_t *cut;
  uint8_t *seeds, *hints; /* NULL if the originals are, like the next */
  float *alpha;
} ScReduceMarksJob;

typedef struct
{
  int width, height;
  ScPlanes image;
  const float *matte;
  ScColor *lines;
  const int32_t *places;
} ScFitLinesJob;

typedef struct
{
  int width, height; /* in cells */
  ScBand band;
  ScSides sides;
  ScReduced reduced;
  const float *matte; /* reduced */
  float *to;          /* openness */
} ScInheritCellsJob;

typedef struct
{
  int count;
  ScBand band;
  ScBandRule rule;
  ScPlanes image;
  ScReduced reduced;
  int factor;
  const ScColor *lines;
  const int32_t *reduced_places;
  const ScPrior *reduced_priors;
  ScPrior *priors;
} ScInheritPriorsJob;

typedef struct
{
  float side[2][3]; /* background, object */
} ScColorPair;

/* A solved band, with both sides' colours at each of its pixels. */
typedef struct
{
  ScBand band;
  ScPlanes image;
  const float *matte;
  ScPairs pairs;
  const ScColorPair *colors; /* while this is NULL, the pairs stand in */
} ScUnmixed;

typedef struct
{
  int count;
  ScUnmixed from;
  int stride;
  ScColorPair *to;
} ScUnmixJob;

typedef struct
{
  int count;
  ScBand band;
  const float *matte;
  ScReduced reduced; /* the size of `from` */
  ScUnmixed from;
  ScPlanes colors; /* starts as the image */
} ScCleanFringeJob;

typedef struct
{
  int width, height; /* in probes */
  int image_width, image_height;
  ScSides sides;
  ScPlanes image;
  ScColor *probes; /* the fourth value is 1 in the cut, 0 outside it, and -1 where transparent */
} ScProbeColorsJob;

/* A stray is a pixel outside the cut that stands out from the backdrop. Every outline has a rim of
 * them. */
#define SC_STRAY_RIM 2

enum
{
  SC_STRAY_NONE,
  SC_STRAY_IN_CUT,
  SC_STRAY_BARRED, /* under a stroke, or on the image's border */
  SC_STRAY_ON_RIM,
  SC_STRAY_LOOSE,
  SC_STRAY_LISTED,
};

typedef struct
{
  int width, height;
  ScBandRule rule; /* its sides, seeds and hints */
  ScPlanes image;
  ScColor backdrop;
  float contrast;
  uint8_t *kinds;
} ScFindStraysJob;

struct ScMatteOps
{
  void (*survey_tiles) (ScDevice *device, const ScSurveyTilesJob *job);
  void (*spread_tiles) (ScDevice *device, const ScSpreadTilesJob *job);
  void (*measure_columns) (ScDevice *device, const ScMeasureColumnsJob *job);
  void (*measure_rows) (ScDevice *device, const ScMeasureRowsJob *job);
  void (*grow_mask) (ScDevice *device, const ScGrowMaskJob *job);
  void (*grow_matte) (ScDevice *device, const ScGrowMatteJob *job);
  void (*probe_colors) (ScDevice *device, const ScProbeColorsJob *job);
  void (*find_strays) (ScDevice *device, const ScFindStraysJob *job);
  void (*start_cells) (ScDevice *device, const ScBandJob *job);
  void (*measure_cells) (ScDevice *device, const ScMeasureCellsJob *job);
  void (*weigh_softness) (ScDevice *device, const ScWeighSoftnessJob *job);
  void (*halve_cells) (ScDevice *device, const ScHalveCellsJob *job);
  void (*open_cells) (ScDevice *device, const ScOpenCellsJob *job);
  void (*list_band) (ScDevice *device, const ScBandJob *job);
  void (*start_pairs) (ScDevice *device, const ScStartPairsJob *job);
  void (*find_pairs) (ScDevice *device, const ScFindPairsJob *job);
  void (*weigh_priors) (ScDevice *device, const ScWeighPriorsJob *job);
  void (*write_equations) (ScDevice *device, const ScWriteEquationsJob *job);
  void (*relax) (ScDevice *device, const ScRelaxJob *job);
  void (*sharpen) (ScDevice *device, const ScSharpenJob *job);
  void (*reduce_marks) (ScDevice *device, const ScReduceMarksJob *job);
  void (*fit_lines) (ScDevice *device, const ScFitLinesJob *job);
  void (*inherit_cells) (ScDevice *device, const ScInheritCellsJob *job);
  void (*inherit_priors) (ScDevice *device, const ScInheritPriorsJob *job);
  void (*unmix) (ScDevice *device, const ScUnmixJob *job);
  void (*clean_fringe) (ScDevice *device, const ScCleanFringeJob *job);
};

extern const ScMatteOps sc_matte_ops_cpu;
extern const ScMatteOps sc_matte_ops_cuda;

G_END_DECLS
