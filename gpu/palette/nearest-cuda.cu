#include "gpu/core/cuda.cuh"
#include "gpu/palette/nearest.h"

constexpr int THREADS = 128;
constexpr int CENTRES_AT_ONCE = 8;

/* One thread a sample. It sums several centres' distances at once, so that each feature it loads
 * serves them all; the whole warp reads the same centres. A FEATURES of 0 stands for any number,
 * and with a fixed one the sample stays in registers. */
template <ScMetric METRIC, int FEATURES>
static __global__ void
find_kernel (const __grid_constant__ ScNearestJob job)
{
  int index = sc_thread_x (), features = FEATURES > 0 ? FEATURES : job.features, label = 0;
  if (index >= job.width * job.height)
    return;

  const float *sample = sc_nearest_sample (&job, index);
  float best = INFINITY;
  for (int first = 0; first < job.n_centres; first += CENTRES_AT_ONCE)
    {
      float distance[CENTRES_AT_ONCE] = {};
      for (int d = 0; d < features; d++)
        {
          float value = __ldg (sample + d * job.feature_stride);
          SC_UNROLL
          for (int i = 0; i < CENTRES_AT_ONCE; i++)
            distance[i] += sc_metric_term (
                METRIC, value
                            - __ldg (job.centres
                                     + sc_index (d, min (first + i, job.n_centres - 1), features)));
        }
      /* Past the end the last centre repeats, and loses its tie. */
      SC_UNROLL
      for (int i = 0; i < CENTRES_AT_ONCE; i++)
        {
          label = distance[i] < best ? first + i : label;
          best = fminf (distance[i], best);
        }
    }
  job.labels[index] = label;
  if (job.distances != nullptr)
    job.distances[index] = best;
}

template <ScMetric METRIC>
static void
launch (ScDevice *device, const ScNearestJob *job)
{
  sc_cuda_launch (device, job->features == 3 ? find_kernel<METRIC, 3> : find_kernel<METRIC, 0>,
                  sc_div_up (job->width * job->height, THREADS), THREADS, *job);
}

static void
find (ScDevice *device, const ScNearestJob *job)
{
  if (job->metric == SC_METRIC_L1)
    launch<SC_METRIC_L1> (device, job);
  else
    launch<SC_METRIC_L2> (device, job);
}

const ScNearestOps sc_nearest_ops_cuda = { .find = find };
