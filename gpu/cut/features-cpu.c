/* The passes over every pixel of a new image. Each takes a stretch of a row through short loops
 * over plain arrays, which vectorise. */
#include "gpu/cut/features-cpu.h"

#include "gpu/core/cpu.h"
#include "gpu/cut/energy-math.h"

#define STRETCH 256

G_LOCK_DEFINE_STATIC (merging);

SC_INLINE void
find_stretch (const ScFeaturesJob *job, ptrdiff_t first, int count)
{
  int nodes[4][STRETCH];
  float weights[4][STRETCH];

  for (int i = 0; i < count; i++)
    {
      ScLatticeCell cell = sc_lattice_locate (sc_color_at (&job->image, first + i));

      SC_UNROLL
      for (int corner = 0; corner < 4; corner++)
        {
          nodes[corner][i] = cell.node[corner];
          weights[corner][i] = cell.weight[corner];
        }
    }

  ScColor lab[STRETCH];

  for (int i = 0; i < count; i++)
    lab[i] = sc_lattice_blend (
        job->to_lab,
        (ScLatticeCell){ { nodes[0][i], nodes[1][i], nodes[2][i], nodes[3][i] },
                         { weights[0][i], weights[1][i], weights[2][i], weights[3][i] } });
  SC_INDEPENDENT
  for (int i = 0; i < count; i++)
    {
      SC_UNROLL
      for (int c = 0; c < 4; c++)
        job->features[first + i].v[c] = sc_feature_of (lab[i].v[c], c);
    }
}

SC_VECTORIZED static void
find_rows (const void *data, int first, int end)
{
  const ScFeaturesJob job = *(const ScFeaturesJob *) data;

  for (int y = first; y < end; y++)
    for (int x = 0; x < job.width; x += STRETCH)
      find_stretch (&job, sc_index (x, y, job.width), MIN (job.width - x, STRETCH));
}

void
sc_features_cpu (ScDevice *device, const ScFeaturesJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, find_rows, job);
}

typedef struct
{
  int count;
  float values[2][3][STRETCH + 2]; /* this row and the next, with a pixel more at each end */
  float contrast[SC_STORED_EDGES][STRETCH]; /* as from sc_edge_contrasts() */
} Stretch;

SC_INLINE void
read_values (const ScFeature *row, int width, int x, int count, float values[3][STRETCH + 2])
{
  for (int i = 0; i < count; i++)
    {
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        values[c][1 + i] = row[x + i].v[c];
    }
  for (int c = 0; c < 3; c++)
    {
      values[c][0] = row[MAX (x - 1, 0)].v[c];
      values[c][1 + count] = row[MIN (x + count, width - 1)].v[c];
    }
}

SC_INLINE void
read_stretch (const ScFeature *features, int width, int height, int x, int y, Stretch *stretch)
{
  int count = stretch->count = MIN (width - x, STRETCH);

  for (int dy = 0; dy < 2; dy++)
    read_values (features + sc_index (0, MIN (y + dy, height - 1), width), width, x, count,
                 stretch->values[dy]);
  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    for (int i = 0; i < count; i++)
      {
        int dx = sc_direction_x (edge), dy = sc_direction_y (edge);
        gboolean is_inside = ((unsigned) (x + i + dx) < (unsigned) width) & (y + dy < height);
        float steps[3];

        SC_UNROLL
        for (int c = 0; c < 3; c++)
          steps[c] = stretch->values[0][c][1 + i] - stretch->values[dy][c][1 + i + dx];
        stretch->contrast[edge][i] =
            is_inside ? steps[0] * steps[0] + steps[1] * steps[1] + steps[2] * steps[2] : -1.0f;
      }
}

SC_INLINE void
measure_stretch (const Stretch *stretch, ScFeatureStats *stats)
{
  float sums[STRETCH];

  for (int i = 0; i < stretch->count; i++)
    {
      sums[i] = 0.0f;
      SC_UNROLL
      for (int edge = 0; edge < SC_STORED_EDGES; edge++)
        sums[i] += sc_maxf (stretch->contrast[edge][i], 0.0f);
    }
  for (int i = 0; i < stretch->count; i++)
    stats->contrast += (long long) sums[i];
  for (int c = 0; c < 3; c++)
    for (int i = 1; i <= stretch->count; i++)
      {
        stats->low[c] = sc_min (stats->low[c], (int) stretch->values[0][c][i]);
        stats->high[c] = sc_max (stats->high[c], (int) stretch->values[0][c][i]);
      }
}

SC_VECTORIZED static void
measure_rows (const void *data, int first, int end)
{
  const ScMeasureJob job = *(const ScMeasureJob *) data;
  ScFeatureStats stats = sc_empty_stats ();
  Stretch stretch;

  for (int y = first; y < end; y++)
    for (int x = 0; x < job.width; x += STRETCH)
      {
        read_stretch (job.features, job.width, job.height, x, y, &stretch);
        measure_stretch (&stretch, &stats);
      }

  G_LOCK (merging);
  *job.stats = sc_merge_stats (*job.stats, stats);
  G_UNLOCK (merging);
}

void
sc_measure_features_cpu (ScDevice *device, const ScMeasureJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, measure_rows, job);
}

SC_VECTORIZED static void
capacity_rows (const void *data, int first, int end)
{
  const ScCapacitiesJob job = *(const ScCapacitiesJob *) data;
  Stretch stretch;

  for (int y = first; y < end; y++)
    for (int x = 0; x < job.width; x += STRETCH)
      {
        ScEdges *edges = job.edges + sc_index (x, y, job.width);

        read_stretch (job.features, job.width, job.height, x, y, &stretch);
        SC_INDEPENDENT
        for (int i = 0; i < stretch.count; i++)
          {
            SC_UNROLL
            for (int edge = 0; edge < SC_STORED_EDGES; edge++)
              edges[i].to[edge] = sc_capacity (&job, edge, stretch.contrast[edge][i]);
          }
      }
}

void
sc_capacities_cpu (ScDevice *device, const ScCapacitiesJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, capacity_rows, job);
}
