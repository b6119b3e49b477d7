/* For each sample, the nearest of some centres. Ties go to the lowest index. Features are summed in
 * their order, so both back ends give the same bits. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/core/portable.h"

G_BEGIN_DECLS

typedef enum
{
  SC_METRIC_L2, /* squared */
  SC_METRIC_L1,
} ScMetric;

/* Feature d of sample (x, y) is at x * sample_stride + y * row_stride + d * feature_stride. */
typedef struct
{
  int width, height, features;
  const float *samples;
  ptrdiff_t sample_stride, row_stride, feature_stride;
  int n_centres;        /* at least 1 */
  const float *centres; /* one after the other */
  ScMetric metric;
  int32_t *labels;  /* width by height, without gaps */
  float *distances; /* likewise; may be NULL */
} ScNearestJob;

struct ScNearestOps
{
  void (*find) (ScDevice *device, const ScNearestJob *job);
};

extern const ScNearestOps sc_nearest_ops_cpu;
extern const ScNearestOps sc_nearest_ops_cuda;

SC_INLINE float
sc_metric_term (ScMetric metric, float difference)
{
  return metric == SC_METRIC_L1 ? fabsf (difference) : difference * difference;
}

SC_INLINE const float *
sc_nearest_sample (const ScNearestJob *job, int index)
{
  return job->samples + index % job->width * job->sample_stride
         + index / job->width * job->row_stride;
}

G_END_DECLS
