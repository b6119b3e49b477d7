#include "gpu/core/cpu.h"
#include "gpu/palette/histogram.h"

#define BATCH 512
#define PIXELS_PER_CHUNK (1 << 20)

SC_VECTORIZED static void
count_pixels (const void *data, int first, int end)
{
  const ScHistogramJob job = *(const ScHistogramJob *) data;
  g_autofree uint32_t *counts = g_new0 (uint32_t, sc_histogram_size (&job));

  for (int start = first; start < end; start += BATCH)
    {
      int bins[BATCH], length = MIN (BATCH, end - start);
      for (int i = 0; i < length; i++)
        bins[i] =
            job.indices != NULL ? job.indices[start + i] : sc_color_histogram_bin (&job, start + i);
      for (int i = 0; i < length; i++)
        counts[bins[i]] += !sc_is_transparent (job.alpha, start + i);
    }
  for (int bin = 0; bin < sc_histogram_size (&job); bin++)
    if (counts[bin] > 0)
      __atomic_fetch_add (&job.counts[bin], counts[bin], __ATOMIC_RELAXED);
}

static void
count (ScDevice *device, const ScHistogramJob *job)
{
  sc_cpu_run (device, job->count, PIXELS_PER_CHUNK, count_pixels, job);
}

const ScHistogramOps sc_histogram_ops_cpu = { .count = count };
