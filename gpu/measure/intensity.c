#include "gpu/measure/intensity.h"

ScIntensity
sc_intensity_measure (const ScRegion *region, const ScSamples *samples, int channel)
{
  float min = INFINITY, max = -INFINITY;
  double sum = 0, count = 0;

  for (const ScSpan *span = region->spans; span < region->spans + region->n_spans; span++)
    for (int x = span->left; x < span->end; x++)
      {
        float sample = sc_samples_at (samples, sc_index (x, span->y, samples->width), channel);

        if (!sc_samples_is_value (samples, sample))
          continue;
        min = sc_minf (min, sample);
        max = sc_maxf (max, sample);
        sum += sample;
        count++;
      }
  return count > 0 ? (ScIntensity){ sum / count, min, max, sum }
                   : (ScIntensity){ NAN, NAN, NAN, NAN };
}
