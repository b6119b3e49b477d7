#include "gpu/palette/points.h"

#include "gpu/palette/palette-math.h"

/* Cells are as fine as this many allow, so grey and narrow images keep all their levels. */
#define FINE_CELL_LIMIT 16384
#define FINE_SLOT_BITS 16
/* At 64 cells a side every image fits. */
#define COARSEST_SHIFT 10
#define COARSEST_SLOT_BITS 19
#define WHOLE_LEVEL_SHIFT 8

/* Returns the cells in any order, or NULL if there are too many. */
static ScCell *
try_cells (const ScPaletteRequest *request, int shift, int *count)
{
  ScDevice *device = request->image->device;
  int slot_bits = shift == COARSEST_SHIFT ? COARSEST_SLOT_BITS : FINE_SLOT_BITS;
  g_autoptr (ScBuffer) table =
      sc_buffer_new_zeroed (device, 1 << slot_bits, 1, 1, SC_ELEMENT (ScCell));
  g_autoptr (ScBuffer) counter = sc_buffer_new_zeroed (device, 1, 1, 1, SC_ELEMENT (ScSum));
  ScFillCellsJob job = {
    .count = request->image->width * request->image->height,
    .image = sc_planes_of (request->image),
    .alpha = sc_buffer_data (request->alpha),
    .whole_levels = request->whole_levels,
    .shift = shift,
    .slot_bits = slot_bits,
    .limit = shift == COARSEST_SHIFT ? (ScSum) table->width : FINE_CELL_LIMIT,
    .table = table->data,
    .n_cells = counter->data,
  };
  ScSum found = 0;

  device->backend->palette->fill_cells (device, &job);
  sc_device_download (device, &found, counter->data, sizeof found);
  if (found > job.limit)
    return NULL;

  g_autoptr (ScBuffer) list = sc_buffer_new (device, table->width / 2, 1, 1, SC_ELEMENT (ScCell));
  ScCell *cells = g_new (ScCell, found + 1);

  sc_device_fill (device, counter->data, 0, counter->size);
  device->backend->palette->list_cells (
      device, &(ScListCellsJob){ table->width, table->data, counter->data, list->data });
  sc_device_download (device, cells, list->data, found * sizeof *cells);
  *count = sc_device_failed (device) ? 0 : (int) found;
  return cells;
}

static ScSum
spread_bits (ScSum value)
{
  value = (value | value << 16) & 0x0000ff0000ffull;
  value = (value | value << 8) & 0x00f00f00f00full;
  value = (value | value << 4) & 0x0c30c30c30c3ull;
  return (value | value << 2) & 0x249249249249ull;
}

static int
compare_keys (const void *one, const void *other)
{
  return (((const ScCell *) one)->key > ((const ScCell *) other)->key)
         - (((const ScCell *) one)->key < ((const ScCell *) other)->key);
}

/* Morton order does not depend on which thread came first, and keeps similar colours together. */
static void
sort_cells (ScCell *cells, int count)
{
  for (ScCell *cell = cells; cell < cells + count; cell++)
    {
      ScSum position = cell->key - 1;
      cell->key = spread_bits (position >> 32) << 2 | spread_bits (position >> 16 & 0xffff) << 1
                  | spread_bits (position & 0xffff);
    }
  qsort (cells, count, sizeof *cells, compare_keys);
}

static void
collect (ScPoints *points, const ScPaletteRequest *request)
{
  int finest = request->whole_levels ? WHOLE_LEVEL_SHIFT : 0, shift = finest;
  g_autofree ScCell *cells = NULL;

  while ((cells = try_cells (request, shift, &points->count)) == NULL)
    shift += shift < WHOLE_LEVEL_SHIFT ? 2 : 1;
  sort_cells (cells, points->count);

  points->exact = shift == finest;
  points->host = g_new0 (ScPoint, points->count + 1);
  for (int i = 0; i < points->count; i++)
    {
      ScPoint *point = &points->host[i];
      point->weight = (uint32_t) cells[i].pixels;
      for (int c = 0; c < 3; c++)
        point->color[c] =
            (float) ((double) cells[i].sum[c] / (double) cells[i].pixels / SC_LEVEL_ONE);

      ScColor feature = sc_palette_feature (
          request->host_to_lab, sc_color (point->color[0], point->color[1], point->color[2]));
      for (int c = 0; c < 3; c++)
        {
          point->feature[c] = feature.v[c];
          points->low[c] = i == 0 ? feature.v[c] : MIN (points->low[c], feature.v[c]);
          points->high[c] = i == 0 ? feature.v[c] : MAX (points->high[c], feature.v[c]);
        }
    }
}

typedef struct
{
  ScPoint *first, *end;
  float mean[3];
  double spread[3]; /* the squared error along each axis */
} Cluster;

static Cluster
describe (ScPoint *first, ScPoint *end)
{
  Cluster cluster = { first, end };
  double weight = 0, sum[3] = { 0, 0, 0 };

  for (const ScPoint *point = first; point < end; point++)
    {
      weight += point->weight;
      for (int c = 0; c < 3; c++)
        {
          double offset = point->feature[c] - first->feature[c];
          sum[c] += offset * point->weight;
          cluster.spread[c] += offset * offset * point->weight;
        }
    }
  for (int c = 0; c < 3; c++)
    {
      cluster.mean[c] = (float) (first->feature[c] + sum[c] / weight);
      cluster.spread[c] -= sum[c] * sum[c] / weight;
    }
  return cluster;
}

static double
error_of (const Cluster *cluster)
{
  return cluster->spread[0] + cluster->spread[1] + cluster->spread[2];
}

/* Returns where the upper half starts. Both halves have a point. */
static ScPoint *
partition (const Cluster *cluster)
{
  int axis = cluster->spread[1] > cluster->spread[0];
  ScPoint *middle = cluster->first;

  axis = cluster->spread[2] > cluster->spread[axis] ? 2 : axis;
  for (ScPoint *point = cluster->first; point < cluster->end; point++)
    {
      ScPoint moved = *point;
      *point = *middle;
      *middle = moved;
      middle += moved.feature[axis] < cluster->mean[axis];
    }
  return CLAMP (middle, cluster->first + 1, cluster->end - 1);
}

/* Halves the cluster with the largest error, again and again. */
static void
record_splits (ScPoints *points)
{
  g_autofree ScPoint *shuffled = g_memdup2 (points->host, points->count * sizeof (ScPoint));
  Cluster clusters[SC_MAX_COLORS] = { describe (shuffled, shuffled + points->count) };

  for (int count = 0; count < SC_MAX_COLORS; count++)
    {
      ScSplit *split = &points->splits[count];
      for (int i = 1; i < count; i++)
        if (error_of (&clusters[i]) > error_of (&clusters[split->parent]))
          split->parent = i;

      Cluster *parent = &clusters[split->parent];
      if (count > 0 && error_of (parent) <= 0)
        return;
      if (count > 0)
        {
          ScPoint *middle = partition (parent);
          clusters[count] = describe (middle, parent->end);
          *parent = describe (parent->first, middle);
        }
      memcpy (split->centres[0], parent->mean, sizeof parent->mean);
      memcpy (split->centres[1], clusters[count].mean, sizeof parent->mean);
      points->n_splits++;
    }
}

ScPoints *
sc_points_new (const ScPaletteRequest *request)
{
  ScDevice *device = request->image->device;
  ScPoints *points = g_new0 (ScPoints, 1);

  collect (points, request);
  points->buffer =
      sc_buffer_new (device, sc_buffer_rounded_count (points->count), 1, 1, SC_ELEMENT (ScPoint));
  sc_device_upload (device, points->buffer->data, points->host, points->count * sizeof (ScPoint));
  if (points->count > 0)
    record_splits (points);
  return points;
}

void
sc_points_free (ScPoints *points)
{
  sc_buffer_unref (points->buffer);
  g_free (points->host);
  g_free (points);
}

int
sc_points_seed (const ScPoints *points, int k, float centres[][3])
{
  for (int i = 0; i < MIN (k, points->n_splits); i++)
    {
      memcpy (centres[points->splits[i].parent], points->splits[i].centres[0], sizeof *centres);
      memcpy (centres[i], points->splits[i].centres[1], sizeof *centres);
    }
  return MIN (k, points->n_splits);
}
