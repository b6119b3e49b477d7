#include "gpu/cut/evidence.h"

#define FRAME_WIDTH 2.0f /* in coarse cells */
/* Histogram buffers grow in such steps, so that similar images reuse them. */
#define HISTOGRAM_GRANULE 262144

static ScBuffer *
new_histograms (const ScFeatures *features, int labels)
{
  int granules = sc_div_up ((int) sc_count_color_bins (&features->bins), HISTOGRAM_GRANULE);

  return sc_buffer_new (features->device, HISTOGRAM_GRANULE, granules, labels, SC_ELEMENT (float));
}

ScBuffer *
sc_evidence_of_colors (const ScFeatures *features, const ScBuffer *seeds, const ScBuffer *mask,
                       gboolean has_background)
{
  ScDevice *device = features->device;
  const ScEnergyOps *ops = device->backend->energy;
  int columns = features->bins.bins[2], rows = features->bins.bins[0] * features->bins.bins[1];
  g_autoptr (ScBuffer) totals = sc_buffer_new_zeroed (device, 2, 1, 1, SC_ELEMENT (uint32_t));
  g_autoptr (ScBuffer) counts = new_histograms (features, 2);
  g_autoptr (ScBuffer) blurred = new_histograms (features, 2);
  ScBuffer *log_ratio = new_histograms (features, 1);

  ScCountColorsJob count = {
    .width = features->width,
    .height = features->height,
    .features = features->pixels->data,
    .seeds = seeds->data,
    .mask = sc_buffer_data (mask),
    .alpha = sc_buffer_data (features->alpha),
    .frame = has_background
                 ? 0
                 : sc_round (FRAME_WIDTH * sc_coarse_reduction (seeds->width, seeds->height)),
    .bins = features->bins,
    .counts = counts->data,
    .totals = totals->data,
  };
  sc_device_fill (device, counts->data, 0, counts->size);
  ops->count_colors (device, &count);

  for (int axis = 0; axis < 3; axis++)
    {
      const ScBuffer *from = axis == 1 ? blurred : counts, *to = axis == 1 ? counts : blurred;
      ops->blur_colors (device, &(ScBlurColorsJob){ columns, 2 * rows, features->bins, axis,
                                                    from->data, from->data, to->data });
    }
  ops->color_ratio (
      device, &(ScColorRatioJob){ columns, rows, blurred->data, totals->data, log_ratio->data });
  return log_ratio;
}

static ScBuffer *
measure_distances (const ScFeatures *features, const ScBuffer *seeds, const ScBuffer *remoteness)
{
  ScDevice *device = features->device;
  g_autoptr (ScBuffer) small = sc_seeds_shrink (seeds);
  g_autoptr (ScBuffer) distances =
      sc_buffer_new (device, small->width, small->height, SC_FIELDS, SC_ELEMENT (int32_t));
  g_autoptr (ScBuffer) median = sc_buffer_new (device, 1, 1, 1, SC_ELEMENT (int32_t));
  ScBuffer *nearness = sc_planes_new (device, small->width, small->height, 1);
  ScGeodesicJob job = {
    small->width,    small->height, small->data,    features->step_costs->data,
    distances->data, median->data,  nearness->data, sc_buffer_data (remoteness)
  };

  device->backend->energy->geodesic (device, &job);
  return nearness;
}

ScBuffer *
sc_evidence_of_nearness (const ScFeatures *features, const ScBuffer *seeds)
{
  return measure_distances (features, seeds, NULL);
}

ScBuffer *
sc_evidence_find_dissent (const ScBuffer *seeds, const ScBuffer *mask)
{
  ScBuffer *dissent = sc_buffer_new_like (seeds);

  seeds->device->backend->energy->dissent (
      seeds->device,
      &(ScDissentJob){ seeds->width, seeds->height, seeds->data, mask->data, dissent->data });
  return dissent;
}

ScBuffer *
sc_evidence_of_remoteness (const ScFeatures *features, const ScBuffer *seeds)
{
  ScBuffer *remoteness = sc_planes_new (features->device, features->step_costs->width,
                                        features->step_costs->height, 2);

  sc_buffer_unref (measure_distances (features, seeds, remoteness));
  return remoteness;
}
