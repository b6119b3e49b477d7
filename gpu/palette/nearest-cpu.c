/* Samples go through in batches, one a vector lane. Neighbouring samples are alike, so most centres
 * can be ruled out for a whole batch by its bounding box. Rounding is monotonic, which keeps the
 * bounds true to the last bit. */
#include "gpu/core/cpu.h"
#include "gpu/palette/nearest.h"

#define BATCH 32
#define SAMPLES_PER_CHUNK 4096

typedef struct
{
  float (*samples)[BATCH]; /* by feature */
  float *centres;          /* by feature, so that the bounds vectorise */
  float *least, *most;     /* each centre's distance to the box */
} Scratch;

/* A short batch repeats its last sample. */
SC_INLINE void
gather (const ScNearestJob *job, int first, int count, float (*samples)[BATCH])
{
  const float *sample = sc_nearest_sample (job, first);

  for (int i = 0, x = first % job->width; i < BATCH; i++)
    {
      for (int d = 0; d < job->features; d++)
        samples[d][i] = sample[d * job->feature_stride];
      if (i + 1 < count && ++x == job->width)
        {
          x = 0;
          sample = sc_nearest_sample (job, first + i + 1);
        }
      else if (i + 1 < count)
        sample += job->sample_stride;
    }
}

/* Returns a distance within which every sample of the batch has some centre. */
SC_INLINE float
bound (const ScNearestJob *job, ScMetric metric, const Scratch *scratch)
{
  float *restrict least = scratch->least, *restrict most = scratch->most;
  int32_t reach = INT32_MAX;
  float distance;

  memset (least, 0, job->n_centres * sizeof *least);
  memset (most, 0, job->n_centres * sizeof *most);
  for (int d = 0; d < job->features; d++)
    {
      const float *centres = scratch->centres + sc_index (0, d, job->n_centres);
      float low = INFINITY, high = -INFINITY;
      for (int i = 0; i < BATCH; i++)
        {
          low = sc_minf (low, scratch->samples[d][i]);
          high = sc_maxf (high, scratch->samples[d][i]);
        }
      for (int k = 0; k < job->n_centres; k++)
        {
          least[k] += sc_metric_term (
              metric, sc_maxf (sc_maxf (low - centres[k], centres[k] - high), 0.0f));
          most[k] += sc_metric_term (metric, sc_maxf (high - centres[k], centres[k] - low));
        }
    }
  /* Distances order like their bits, and a minimum of integers vectorises. */
  for (int k = 0; k < job->n_centres; k++)
    {
      int32_t bits;
      memcpy (&bits, &most[k], sizeof bits);
      reach = sc_min (reach, bits);
    }
  memcpy (&distance, &reach, sizeof distance);
  return distance;
}

SC_INLINE void
find_in_batch (const ScNearestJob *job, ScMetric metric, const Scratch *scratch, int first,
               int count)
{
  float reach = bound (job, metric, scratch), best[BATCH];
  int32_t label[BATCH] = { 0 };

  for (int i = 0; i < BATCH; i++)
    best[i] = INFINITY;
  for (int k = 0; k < job->n_centres; k++)
    {
      if (scratch->least[k] > reach)
        continue;

      float distance[BATCH] = { 0 };
      for (int d = 0; d < job->features; d++)
        for (int i = 0; i < BATCH; i++)
          distance[i] += sc_metric_term (
              metric, scratch->samples[d][i] - job->centres[sc_index (d, k, job->features)]);
      for (int i = 0; i < BATCH; i++)
        {
          label[i] = distance[i] < best[i] ? k : label[i];
          best[i] = sc_minf (distance[i], best[i]);
        }
    }
  memcpy (job->labels + first, label, count * sizeof *label);
  if (job->distances != NULL)
    memcpy (job->distances + first, best, count * sizeof *best);
}

SC_VECTORIZED static void
find_in_chunk (const void *data, int first, int end)
{
  const ScNearestJob job = *(const ScNearestJob *) data;
  gsize centres_size = (gsize) job.features * job.n_centres;
  g_autofree float *samples = g_new (float, (gsize) job.features *BATCH);
  g_autofree float *centres = g_new (float, centres_size + 2 * (gsize) job.n_centres);
  Scratch scratch = { (float (*)[BATCH]) samples, centres, centres + centres_size,
                      centres + centres_size + job.n_centres };

  for (int k = 0; k < job.n_centres; k++)
    for (int d = 0; d < job.features; d++)
      centres[sc_index (k, d, job.n_centres)] = job.centres[sc_index (d, k, job.features)];

  for (int start = first; start < end; start += BATCH)
    {
      int count = MIN (BATCH, end - start);
      gather (&job, start, count, scratch.samples);
      if (job.metric == SC_METRIC_L1)
        find_in_batch (&job, SC_METRIC_L1, &scratch, start, count);
      else
        find_in_batch (&job, SC_METRIC_L2, &scratch, start, count);
    }
}

static void
find (ScDevice *device, const ScNearestJob *job)
{
  sc_cpu_run (device, job->width * job->height, SAMPLES_PER_CHUNK, find_in_chunk, job);
}

const ScNearestOps sc_nearest_ops_cpu = { .find = find };
