/* The operations behind raster.h. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/labels/region.h"

G_BEGIN_DECLS

typedef struct __attribute__ ((aligned (8)))
{
  uint16_t y, left, end, value;
} ScStripe;

/* Stripes do not overlap. */
typedef struct
{
  int count;
  const ScStripe *stripes;
  int width; /* of the plane */
  void *plane;
} ScPaintStripesJob;

typedef struct
{
  int width, height; /* in words */
  int mask_width;
  const uint8_t *mask;
  uint32_t *words; /* a bit a pixel, from the lowest */
} ScPackBitsJob;

/* Counts each row's spans, or with `spans` lists them. */
typedef struct
{
  int count; /* of rows */
  int columns;
  const uint32_t *words;
  int *places; /* for each row: out, how many spans it has; in, where they start */
  ScSpan *spans;
} ScTraceRowsJob;

typedef struct
{
  int width, height; /* of the masks */
  const uint8_t *mask;
  int labels_width, labels_height;
  const uint16_t *labels;
  int left_out;
  uint8_t *united;
} ScUniteJob;

struct ScRasterOps
{
  void (*paint_bytes) (ScDevice *device, const ScPaintStripesJob *job);
  void (*paint_ids) (ScDevice *device, const ScPaintStripesJob *job);
  void (*pack_bits) (ScDevice *device, const ScPackBitsJob *job);
  void (*trace_rows) (ScDevice *device, const ScTraceRowsJob *job);
  void (*unite) (ScDevice *device, const ScUniteJob *job);
};

extern const ScRasterOps sc_raster_ops_cpu;
extern const ScRasterOps sc_raster_ops_cuda;

SC_INLINE void
sc_pack_bits_at (const ScPackBitsJob *job, int x, int y)
{
  const uint8_t *pixels = job->mask + sc_index (32 * x, y, job->mask_width);
  int count = sc_min (job->mask_width - 32 * x, 32);
  uint32_t word = 0;

  for (int bit = 0; bit < count; bit++)
    word |= (uint32_t) (pixels[bit] != 0) << bit;
  job->words[sc_index (x, y, job->width)] = word;
}

/* Returns how many spans the row has. */
SC_INLINE int
sc_trace_row (const uint32_t *words, int columns, int y, ScSpan *spans)
{
  int ends = 0;

  for (int column = 0; column <= columns; column++)
    {
      uint32_t word = column < columns ? words[column] : 0;

      for (uint32_t changes = word ^ (word << 1 | ends % 2); changes != 0;
           changes &= changes - 1, ends++)
        {
          uint16_t x = (uint16_t) (32 * column + sc_lowest_bit (changes));

          if (spans == NULL)
            continue;
          spans[ends / 2].y = (uint16_t) y;
          *(ends % 2 == 0 ? &spans[ends / 2].left : &spans[ends / 2].end) = x;
        }
    }
  return ends / 2;
}

SC_INLINE void
sc_trace_rows (const ScTraceRowsJob *job, int first, int end)
{
  for (int y = first; y < end; y++)
    job->places[y] = sc_trace_row (job->words + sc_index (0, y, job->columns), job->columns, y,
                                   job->spans != NULL ? job->spans + job->places[y] : NULL);
}

SC_INLINE void
sc_unite_at (const ScUniteJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  unsigned column = (unsigned) x * job->labels_width / job->width,
           row = (unsigned) y * job->labels_height / job->height;
  int id = job->labels[sc_index (column, row, job->labels_width)];

  job->united[pixel] = id != 0 && id != job->left_out ? 255 : job->mask[pixel];
}

G_END_DECLS
