#include "gpu/cut/features.h"

#define BLUR_MARGIN_BINS 2

float
sc_coarse_reduction (int width, int height)
{
  return MAX (1.0f, (float) MAX (width, height) / SC_COARSE_SIDE);
}

ScRect
sc_coarse_bounds (int width, int height)
{
  float factor = sc_coarse_reduction (width, height);

  return (ScRect){ 0, 0, MAX (1, sc_round ((float) width / factor)),
                   MAX (1, sc_round ((float) height / factor)) };
}

ScBuffer *
sc_seeds_shrink (const ScBuffer *seeds)
{
  ScDevice *device = seeds->device;
  ScRect coarse = sc_coarse_bounds (seeds->width, seeds->height);
  ScBuffer *small = sc_buffer_new (device, coarse.width, coarse.height, 1, SC_ELEMENT (uint8_t));
  ScShrinkSeedsJob job = { coarse.width,  coarse.height, seeds->width,
                           seeds->height, seeds->data,   small->data };

  device->backend->energy->shrink_seeds (device, &job);
  return small;
}

static ScBuffer *
find_features (const ScBuffer *image, const ScBuffer *to_lab)
{
  ScDevice *device = image->device;
  ScBuffer *features =
      sc_buffer_new (device, image->width, image->height, 1, SC_ELEMENT (ScFeature));
  ScFeaturesJob job = { image->width, image->height, sc_planes_of (image), to_lab->data,
                        features->data };

  device->backend->energy->features (device, &job);
  return features;
}

static ScFeatureStats
measure (const ScBuffer *features)
{
  ScDevice *device = features->device;
  ScFeatureStats stats = sc_empty_stats ();
  g_autoptr (ScBuffer) sums =
      sc_buffer_new_from_host (device, 1, 1, 1, SC_ELEMENT (ScFeatureStats), &stats);
  ScMeasureJob job = { features->width, features->height, features->data, sums->data };

  device->backend->energy->measure (device, &job);
  sc_device_download (device, &stats, sums->data, sizeof stats);
  return stats;
}

static float
inverse_mean_contrast (const ScBuffer *features, const ScFeatureStats *stats)
{
  double width = features->width, height = features->height;
  double edges = (width - 1) * height + width * (height - 1) + 2 * (width - 1) * (height - 1);

  return (float) (edges / (double) MAX (stats->contrast, 1));
}

static ScColorBins
occupied_bins (const ScFeatureStats *stats)
{
  ScColorBins bins;

  for (int c = 0; c < 3; c++)
    {
      int first = (int) floor ((double) stats->low[c] / SC_COLOR_BIN_WIDTH) - BLUR_MARGIN_BINS;
      bins.origin[c] = first * SC_COLOR_BIN_WIDTH;
      bins.bins[c] = (stats->high[c] - bins.origin[c]) / SC_COLOR_BIN_WIDTH + 1 + BLUR_MARGIN_BINS;
    }
  return bins;
}

static ScBuffer *
find_step_costs (const ScBuffer *image, const ScBuffer *full_features, const ScBuffer *to_lab)
{
  ScDevice *device = image->device;
  const ScEnergyOps *ops = device->backend->energy;
  ScRect coarse = sc_coarse_bounds (image->width, image->height);
  g_autoptr (ScBuffer) small =
      sc_rect_equal (coarse, sc_buffer_bounds (image))
          ? NULL
          : sc_pixels_shrink (image, sc_buffer_bounds (image), coarse.width, coarse.height);
  g_autoptr (ScBuffer) features =
      small != NULL ? find_features (small, to_lab) : sc_buffer_duplicate (full_features);
  g_autoptr (ScBuffer) half_blurred = sc_buffer_new_like (features);
  ScBuffer *costs = sc_buffer_new (device, coarse.width, coarse.height, 1, SC_ELEMENT (ScEdges));

  ops->blur_features (device, &(ScBlurFeaturesJob){ coarse.width, coarse.height, features->data,
                                                    half_blurred->data, 1, 0 });
  ops->blur_features (device, &(ScBlurFeaturesJob){ coarse.width, coarse.height, half_blurred->data,
                                                    features->data, 0, 1 });

  ScFeatureStats stats = measure (features);
  ScStepCostsJob job = {
    .width = coarse.width,
    .height = coarse.height,
    .features = features->data,
    .inverse_contrast = inverse_mean_contrast (features, &stats),
    .edges = costs->data,
  };
  ops->step_costs (device, &job);
  return costs;
}

ScFeatures *
sc_features_new (const ScBuffer *image, ScBuffer *alpha, const ScBuffer *to_lab)
{
  ScFeatures *features = g_new0 (ScFeatures, 1);

  features->device = image->device;
  features->width = image->width;
  features->height = image->height;
  features->alpha = sc_buffer_ref (alpha);
  features->pixels = find_features (image, to_lab);
  features->step_costs = find_step_costs (image, features->pixels, to_lab);

  ScFeatureStats stats = measure (features->pixels);
  features->inverse_contrast = inverse_mean_contrast (features->pixels, &stats);
  features->bins = occupied_bins (&stats);
  return features;
}

void
sc_features_free (ScFeatures *features)
{
  sc_features_drop_edges (features);
  sc_buffer_unref (features->alpha);
  sc_buffer_unref (features->pixels);
  sc_buffer_unref (features->step_costs);
  g_free (features);
}

gboolean
sc_edge_weight_equal (ScEdgeWeight one, ScEdgeWeight other)
{
  return one.strength == other.strength && one.sensitivity == other.sensitivity
         && one.least == other.least;
}

const ScBuffer *
sc_features_weigh_edges (ScFeatures *features, ScEdgeWeight edge_weight)
{
  ScDevice *device = features->device;

  if (features->capacity == NULL)
    features->capacity =
        sc_buffer_new (device, features->width, features->height, 1, SC_ELEMENT (ScEdges));
  else if (sc_edge_weight_equal (edge_weight, features->edge_weight))
    return features->capacity;

  ScCapacitiesJob job = {
    .width = features->width,
    .height = features->height,
    .features = features->pixels->data,
    .inverse_contrast = edge_weight.sensitivity * features->inverse_contrast,
    .strength = edge_weight.strength,
    .least = edge_weight.least,
    .edges = features->capacity->data,
  };
  device->backend->energy->capacities (device, &job);
  features->edge_weight = edge_weight;
  return features->capacity;
}

void
sc_features_drop_edges (ScFeatures *features)
{
  sc_buffer_take (&features->capacity, NULL);
}
