/* The steps that turn an image and seeds into a graph. docs/methods.md has the equations.
 * Every step gives the same bits on both back ends. */
#pragma once

#include "gpu/cut/seeds.h"
#include "gpu/maxflow/maxflow.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

/* The longer side of the grid on which geodesic distances are measured. */
#define SC_COARSE_SIDE 512
#define SC_UNREACHED (1 << 29)

/* 2.55 (L, 2a, 2b) in fixed point, so that sums over the image are exact. */
#define SC_FEATURE_ONE 32
#define SC_FEATURE_LIMIT (650 * SC_FEATURE_ONE)
#define SC_COLOR_BIN_WIDTH (5 * SC_FEATURE_ONE)

typedef struct __attribute__ ((aligned (8)))
{
  int16_t v[4]; /* the fourth is padding */
} ScFeature;

typedef struct
{
  unsigned long long contrast; /* the sum of squared differences over all edges */
  int low[3], high[3];
} ScFeatureStats;

/* The part of feature space that an image occupies, cut into bins. */
typedef struct
{
  int origin[3];
  int bins[3];
} ScColorBins;

typedef enum
{
  SC_FIELD_OBJECT,
  SC_FIELD_BACKGROUND,
  SC_FIELD_FRAME,
  SC_FIELDS,
} ScDistanceField;

typedef struct
{
  int width, height;
  ScPlanes image;
  const ScColor *to_lab;
  ScFeature *features;
} ScFeaturesJob;

typedef struct
{
  int width, height;
  const ScFeature *features;
  ScFeatureStats *stats; /* starts as sc_empty_stats() */
} ScMeasureJob;

typedef struct
{
  int width, height;
  const ScFeature *features;
  float inverse_contrast; /* 1 over the mean squared difference */
  float strength, least;
  ScEdges *edges;
} ScCapacitiesJob;

typedef struct
{
  int width, height;
  const ScFeature *features;
  float inverse_contrast;
  ScEdges *edges;
} ScStepCostsJob;

typedef struct
{
  int width, height;
  const ScFeature *from;
  ScFeature *to;
  int dx, dy;
} ScBlurFeaturesJob;

typedef struct
{
  int width, height; /* of the result */
  int from_width, from_height;
  const uint8_t *from;
  uint8_t *to;
} ScShrinkSeedsJob;

typedef struct
{
  int width, height;
  const ScFeature *features;
  const uint8_t *seeds;
  const uint8_t *mask; /* ScOpinion, for the unseeded pixels; may be NULL */
  const float *alpha;  /* may be NULL */
  int frame;           /* unseeded pixels this close to the border count as background */
  ScColorBins bins;
  uint32_t *counts; /* the object's histogram, then the background's; zeroed */
  uint32_t *totals; /* two; zeroed */
} ScCountColorsJob;

/* Histograms as a grid: a row for each pair of the first two bins, in each label. */
typedef struct
{
  int width, height;
  ScColorBins bins;
  int axis;
  const uint32_t *counts; /* read on axis 0 */
  const float *from;      /* read on the others */
  float *to;
} ScBlurColorsJob;

typedef struct
{
  int width, height;
  const float *blurred;
  const uint32_t *totals;
  float *log_ratio;
} ScColorRatioJob;

typedef struct
{
  int width, height; /* at most SC_COARSE_SIDE */
  const uint8_t *seeds;
  const ScEdges *costs;
  int32_t *distances; /* SC_FIELDS planes */
  int32_t *median;    /* of the background field */
  float *nearness;    /* 1 at the object's seeds, -1 at the background's */
  float *remoteness;  /* two planes, from 0 at each label's seeds to 1 far away; may be NULL */
} ScGeodesicJob;

/* Planes that are read as if stretched over the image. */
typedef struct
{
  const float *values; /* NULL for none */
  int width, height;
} ScCoarsePlane;

/* What both guides read and write for each pixel. */
typedef struct
{
  const ScFeature *features;
  const uint8_t *seeds;
  const float *alpha; /* may be NULL */
  ScColorBins bins;
  const float *log_ratio;
  int32_t *terminal;
} ScTerminalGrid;

typedef struct
{
  int width, height;
  ScTerminalGrid grid;
  ScCoarsePlane nearness;
  float color_weight, distance_weight, bias;
  const uint8_t *held;      /* a mask to keep, away from strokes against it; may be NULL */
  ScCoarsePlane remoteness; /* of those strokes */
  float hold;               /* a pull that nothing else overcomes */
} ScColorTerminalsJob;

/* For each logit, a linear function of the feature that tells the nearby object from the nearby
 * background. */
typedef struct
{
  int width, height; /* of the logits */
  const float *logits;
  int image_width, image_height;
  const ScFeature *features;
  const float *alpha;
  float *dividers; /* three planes of slopes, and one of offsets */
} ScDivideColorsJob;

typedef struct
{
  int width, height;
  ScTerminalGrid grid; /* without its histograms */
  ScCoarsePlane logits;
  ScCoarsePlane dividers; /* may be empty */
  float color_weight;
  ScCoarsePlane remoteness; /* of the strokes against the logits */
} ScLogitTerminalsJob;

typedef struct
{
  int width, height;
  ScCoarsePlane logits;
  uint8_t *opinion; /* ScOpinion */
} ScReadLogitsJob;

typedef struct
{
  int width, height; /* of the result */
  int from_width, from_height;
  const int32_t *terminal;
  float *pull;
} ScPoolPullJob;

typedef struct
{
  int width, height;
  const uint8_t *seeds;
  const uint8_t *mask; /* ScOpinion */
  uint8_t *to;
} ScDissentJob;

typedef struct
{
  int width, height;
  const uint8_t *seeds;
  const uint8_t *guess; /* coarse; may be NULL */
  int guess_width, guess_height, core_margin;
  ScRect box;
  uint8_t *to;
} ScBoxSeedsJob;

struct ScEnergyOps
{
  void (*features) (ScDevice *device, const ScFeaturesJob *job);
  void (*measure) (ScDevice *device, const ScMeasureJob *job);
  void (*capacities) (ScDevice *device, const ScCapacitiesJob *job);

  void (*count_colors) (ScDevice *device, const ScCountColorsJob *job);
  void (*blur_colors) (ScDevice *device, const ScBlurColorsJob *job);
  void (*color_ratio) (ScDevice *device, const ScColorRatioJob *job);

  void (*blur_features) (ScDevice *device, const ScBlurFeaturesJob *job);
  void (*step_costs) (ScDevice *device, const ScStepCostsJob *job);
  void (*shrink_seeds) (ScDevice *device, const ScShrinkSeedsJob *job);
  /* Fills the job's distances, median, nearness and remoteness. */
  void (*geodesic) (ScDevice *device, const ScGeodesicJob *job);

  /* Keeps the seeds that disagree with the mask. */
  void (*dissent) (ScDevice *device, const ScDissentJob *job);
  /* Adds background outside the box, and object in the core of the guess. */
  void (*box_seeds) (ScDevice *device, const ScBoxSeedsJob *job);

  void (*read_logits) (ScDevice *device, const ScReadLogitsJob *job);
  void (*divide_colors) (ScDevice *device, const ScDivideColorsJob *job);

  void (*color_terminals) (ScDevice *device, const ScColorTerminalsJob *job);
  void (*logit_terminals) (ScDevice *device, const ScLogitTerminalsJob *job);
  void (*pool_pull) (ScDevice *device, const ScPoolPullJob *job);
};

extern const ScEnergyOps sc_energy_ops_cpu;
extern const ScEnergyOps sc_energy_ops_cuda;

/* `buffer` may be NULL. */
static inline ScCoarsePlane
sc_coarse_plane (const ScBuffer *buffer)
{
  ScCoarsePlane plane = { (const float *) sc_buffer_data (buffer),
                          buffer != NULL ? buffer->width : 0, buffer != NULL ? buffer->height : 0 };

  return plane;
}

SC_INLINE ScFeatureStats
sc_empty_stats (void)
{
  ScFeatureStats stats = { 0,
                           { INT16_MAX, INT16_MAX, INT16_MAX },
                           { INT16_MIN, INT16_MIN, INT16_MIN } };

  return stats;
}

SC_INLINE ptrdiff_t
sc_count_color_bins (const ScColorBins *bins)
{
  return (ptrdiff_t) bins->bins[0] * bins->bins[1] * bins->bins[2];
}

G_END_DECLS
