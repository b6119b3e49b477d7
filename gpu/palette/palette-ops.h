/* The operations behind palette.h. */
#pragma once

#include "gpu/palette/palette.h"

G_BEGIN_DECLS

#define SC_DITHER_PARTNERS 12
#define SC_MEDIAN_LEVELS 1024
#define SC_LEVEL_ONE 257.0f /* working levels as 16-bit integers */
#define SC_TALLY_ONE 1024.0f

/* The pixels in one cube of colour space. */
typedef struct
{
  ScSum key; /* the cube's position, plus 1; 0 in a free slot */
  ScSum pixels;
  ScSum sum[3];
} ScCell;

/* Adds pixels to a hash table of cubes that are 1 << shift of 65536 wide. */
typedef struct
{
  int count;
  ScPlanes image;
  const float *alpha; /* may be NULL */
  int whole_levels;
  int shift;
  int slot_bits;
  ScSum limit;    /* past this many cells, the work is abandoned */
  ScCell *table;  /* zeroed */
  ScSum *n_cells; /* zeroed */
  ScCell *list;   /* `list_cells` copies the used slots here, in any order */
} ScCellsJob;

/* What k-means sees of a cell. */
typedef struct
{
  float feature[3];
  float color[3];
  uint32_t weight;
} ScPoint;

typedef struct
{
  ScSum weight;
  ScSum feature[3], color[3]; /* signed, times SC_TALLY_ONE */
  ScSum error;                /* likewise */
  ScSum worst;                /* the bits of a point's error, then its index */
  float median[4];
} ScTally;

typedef struct
{
  int count; /* of points; for `find_medians`, of clusters times 3 */
  int n_clusters;
  const ScPoint *points;
  const int32_t *labels;
  const float *distances;
  ScTally *tallies; /* zeroed */
  /* For medians: the weight at each level, of each cluster on each axis. Zeroed, or NULL. */
  ScSum *levels;
  float low[3], level_width[3];
} ScTallyJob;

/* A band of the image. The pointers start at its first pixel. */
typedef struct
{
  int width, height, top;
  ScPlanes image;
  const ScColor *to_lab; /* may be NULL */
  ScPlanes features;
  const int32_t *labels;
  const float *centres;
  const uint8_t *partners; /* SC_DITHER_PARTNERS for each colour; NULL without dithering */
  uint8_t *indices;
} ScPaintJob;

typedef struct
{
  int count;
  ScPlanes image, entries;
  const uint8_t *indices;
  const float *alpha; /* may be NULL */
  ScSum *sum;         /* of squares, times SC_TALLY_ONE; zeroed */
} ScDifferenceJob;

struct ScPaletteOps
{
  void (*fill_cells) (ScDevice *device, const ScCellsJob *job);
  void (*list_cells) (ScDevice *device, const ScCellsJob *job);
  void (*tally) (ScDevice *device, const ScTallyJob *job);
  void (*find_medians) (ScDevice *device, const ScTallyJob *job);
  void (*features) (ScDevice *device, const ScPaintJob *job);
  void (*paint) (ScDevice *device, const ScPaintJob *job);
  void (*difference) (ScDevice *device, const ScDifferenceJob *job);
};

extern const ScPaletteOps sc_palette_ops_cpu;
extern const ScPaletteOps sc_palette_ops_cuda;

G_END_DECLS
