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
} ScFillCellsJob;

/* Copies the table's used slots, in any order. */
typedef struct
{
  int count; /* of slots */
  const ScCell *table;
  ScSum *n_listed; /* zeroed */
  ScCell *list;
} ScListCellsJob;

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

/* For medians: the weight at each level, of each cluster on each axis. */
typedef struct
{
  ScSum *weights;
  float low[3], width[3];
} ScLevels;

typedef struct
{
  int count; /* of points */
  int n_clusters;
  const ScPoint *points;
  const int32_t *labels;
  const float *distances;
  ScTally *tallies; /* zeroed */
  ScLevels levels;  /* with weights that are zeroed, or NULL */
} ScTallyJob;

typedef struct
{
  int count; /* of clusters, times 3 */
  ScLevels levels;
  ScTally *tallies;
} ScMediansJob;

typedef struct
{
  int width, height;
  ScPlanes image;
  const ScColor *to_lab;
  ScPlanes features;
} ScPaletteFeaturesJob;

/* A band of the image. The pointers start at its first pixel. */
typedef struct
{
  int width, height, top;
  ScPlanes features;
  const int32_t *labels;
  const float *centres;
  const uint8_t *partners; /* SC_DITHER_PARTNERS for each colour; NULL without dithering */
  const uint8_t *inks;     /* of each centre */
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

static inline gboolean
sc_palette_request_is_valid (const ScPaletteRequest *request)
{
  return request->n_locked <= request->k && request->k <= SC_MAX_COLORS
         && sc_buffer_holds (request->image, SC_ELEMENT (float))
         && (request->alpha == NULL || sc_buffer_holds (request->alpha, SC_ELEMENT (float)))
         && (request->to_lab == NULL || sc_buffer_holds (request->to_lab, SC_ELEMENT (ScColor)));
}

struct ScPaletteOps
{
  void (*fill_cells) (ScDevice *device, const ScFillCellsJob *job);
  void (*list_cells) (ScDevice *device, const ScListCellsJob *job);
  void (*tally) (ScDevice *device, const ScTallyJob *job);
  void (*find_medians) (ScDevice *device, const ScMediansJob *job);
  void (*features) (ScDevice *device, const ScPaletteFeaturesJob *job);
  void (*paint) (ScDevice *device, const ScPaintJob *job);
  void (*difference) (ScDevice *device, const ScDifferenceJob *job);
};

extern const ScPaletteOps sc_palette_ops_cpu;
extern const ScPaletteOps sc_palette_ops_cuda;

G_END_DECLS
