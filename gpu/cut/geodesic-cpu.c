/* Each sweep relaxes a line of cells from the line before. Sweeps across the columns work on a
 * transposed copy, so that every line is contiguous and vectorises. */
#include "gpu/cut/geodesic-cpu.h"

#include "gpu/core/buffer.h"
#include "gpu/core/cpu.h"
#include "gpu/cut/geodesic-math.h"

/* A step to the next line moves along it by -1, 0 or 1. */
#define SHIFTS 3

/* Enough lines to fill a cache line, and few enough to stay in the cache. */
#define TRANSPOSE_BAND 16

typedef struct
{
  int length, count;
  int32_t *costs; /* a plane for each shift */
} Lines;

typedef struct
{
  ScGeodesicJob job;
  Lines rows, columns;
  int32_t *transposed; /* a plane for each field */
} Sweeps;

SC_CPU_PER_PIXEL (start_distances, ScGeodesicJob, sc_start_distances_at)
SC_CPU_PER_PIXEL (compare_distances, ScGeodesicJob, sc_compare_distances_at)

SC_INLINE int32_t *
costs_from (const Lines *lines, int line, int shift)
{
  return lines->costs + sc_index (0, (shift + 1) * lines->count + line, lines->length);
}

static void
arrange_costs (const void *data, int first, int end)
{
  const Sweeps sweeps = *(const Sweeps *) data;
  const int south = 2, east = 0;

  for (int x = 0; x < sweeps.job.width; x++)
    for (int y = first; y < end; y++)
      {
        SC_UNROLL
        for (int shift = -1; shift <= 1; shift++)
          {
            costs_from (&sweeps.rows, y, shift)[x] =
                sc_step_cost (&sweeps.job, x, y, south - shift);
            costs_from (&sweeps.columns, x, shift)[y] =
                sc_step_cost (&sweeps.job, x, y, (east + shift + SC_DIRECTIONS) % SC_DIRECTIONS);
          }
      }
}

SC_INLINE void
relax (int32_t *restrict to, const int32_t *restrict from, const int32_t *restrict costs, int count)
{
  for (int i = 0; i < count; i++)
    to[i] = sc_min (to[i], from[i] + costs[i]);
}

SC_INLINE void
sweep (const Lines *lines, int32_t *distances, gboolean forwards)
{
  for (int done = 0; done < lines->count - 1; done++)
    for (int shift = -1; shift <= 1; shift++)
      {
        int line = forwards ? done : lines->count - 2 - done, first = shift < 0;
        int32_t *cells = distances + sc_index (first, line, lines->length);
        int32_t *next = cells + lines->length + shift;

        relax (forwards ? next : cells, forwards ? cells : next,
               costs_from (lines, line, shift) + first, lines->length - ABS (shift));
      }
}

SC_INLINE void
transpose (const Lines *lines, const int32_t *restrict from, int32_t *restrict to)
{
  for (int band = 0; band < lines->count; band += TRANSPOSE_BAND)
    for (int position = 0; position < lines->length; position++)
      for (int line = band; line < MIN (band + TRANSPOSE_BAND, lines->count); line++)
        to[sc_index (line, position, lines->count)] =
            from[sc_index (position, line, lines->length)];
}

/* Finds it a byte at a time, from the top. */
static int32_t
median (const int32_t *values, int count)
{
  int64_t found = 0;
  int rank = count / 2;

  for (int shift = 24; shift >= 0; shift -= 8)
    {
      int counts[256] = { 0 }, byte = 0;

      for (int i = 0; i < count; i++)
        counts[values[i] >> shift & 255] += values[i] >> shift >> 8 == found;
      while (rank >= counts[byte])
        rank -= counts[byte++];
      found = found << 8 | byte;
    }
  return (int32_t) found;
}

SC_VECTORIZED static void
sweep_fields (const void *data, int first, int end)
{
  const Sweeps sweeps = *(const Sweeps *) data;
  int cells = sweeps.job.width * sweeps.job.height;

  for (int field = first; field < end; field++)
    {
      int32_t *distances = sc_distance_field (&sweeps.job, field);
      int32_t *transposed = sweeps.transposed + sc_index (0, field, cells);

      for (int done = 0; done < SC_SWEEPS; done += 4)
        {
          sweep (&sweeps.rows, distances, TRUE);
          sweep (&sweeps.rows, distances, FALSE);
          transpose (&sweeps.rows, distances, transposed);
          sweep (&sweeps.columns, transposed, TRUE);
          sweep (&sweeps.columns, transposed, FALSE);
          transpose (&sweeps.columns, transposed, distances);
        }
      if (field == SC_FIELD_BACKGROUND)
        *sweeps.job.median = median (distances, cells);
    }
}

void
sc_geodesic_cpu (ScDevice *device, const ScGeodesicJob *job)
{
  int width = job->width, height = job->height;
  g_autoptr (ScBuffer) row_costs =
      sc_buffer_new (device, width, height, SHIFTS, SC_ELEMENT (int32_t));
  g_autoptr (ScBuffer) column_costs = sc_buffer_new_like (row_costs);
  g_autoptr (ScBuffer) transposed =
      sc_buffer_new (device, height, width, SC_FIELDS, SC_ELEMENT (int32_t));
  Sweeps sweeps = { *job,
                    { width, height, row_costs->data },
                    { height, width, column_costs->data },
                    transposed->data };

  start_distances (device, job);
  sc_cpu_run (device, height, TRANSPOSE_BAND, arrange_costs, &sweeps);
  sc_cpu_run (device, SC_FIELDS, 1, sweep_fields, &sweeps);
  compare_distances (device, job);
}
