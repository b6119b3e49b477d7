#include "gpu/cut/graph.h"

#define EDGE_WEIGHT 50.0f
#define FRAME_WIDTH 2.0f /* in coarse cells */
#define BLUR_MARGIN_BINS 2
#define STRONGEST_EDGES 7.0f /* a pixel's eight edges together, in edge weights */
#define STRONGEST_LOG_RATIO 25.0f

/* Histogram buffers grow in such steps, so that similar images reuse them. */
#define HISTOGRAM_GRANULE 262144

static float
reduction (int width, int height)
{
  return MAX (1.0f, (float) MAX (width, height) / SC_COARSE_SIDE);
}

ScRect
sc_coarse_bounds (int width, int height)
{
  float factor = reduction (width, height);

  return (ScRect){ 0, 0, MAX (1, sc_round ((float) width / factor)),
                   MAX (1, sc_round ((float) height / factor)) };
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
  ScEdgesJob job = {
    .width = coarse.width,
    .height = coarse.height,
    .features = features->data,
    .inverse_contrast = inverse_mean_contrast (features, &stats),
    .edges = costs->data,
  };
  ops->step_costs (device, &job);
  return costs;
}

ScGraph *
sc_graph_new (const ScBuffer *image, ScBuffer *alpha, const ScBuffer *to_lab)
{
  ScGraph *graph = g_new0 (ScGraph, 1);

  graph->device = image->device;
  graph->width = image->width;
  graph->height = image->height;
  graph->alpha = sc_buffer_ref (alpha);
  graph->features = find_features (image, to_lab);
  graph->step_costs = find_step_costs (image, graph->features, to_lab);

  ScFeatureStats stats = measure (graph->features);
  graph->inverse_contrast = inverse_mean_contrast (graph->features, &stats);
  graph->bins = occupied_bins (&stats);
  return graph;
}

void
sc_graph_drop_weights (ScGraph *graph)
{
  sc_buffer_take (&graph->capacity, NULL);
  sc_buffer_take (&graph->terminal, NULL);
}

void
sc_graph_free (ScGraph *graph)
{
  sc_graph_drop_weights (graph);
  sc_buffer_unref (graph->alpha);
  sc_buffer_unref (graph->features);
  sc_buffer_unref (graph->step_costs);
  sc_buffer_unref (graph->log_ratio);
  sc_buffer_unref (graph->nearness);
  sc_buffer_unref (graph->held);
  sc_buffer_unref (graph->remoteness);
  g_free (graph);
}

static ScBuffer *
new_histograms (const ScGraph *graph, int labels)
{
  int granules = sc_div_up ((int) sc_count_color_bins (&graph->bins), HISTOGRAM_GRANULE);

  return sc_buffer_new (graph->device, HISTOGRAM_GRANULE, granules, labels, SC_ELEMENT (float));
}

static ScBuffer *
fit_colors (const ScGraph *graph, const ScBuffer *seeds, const ScBuffer *mask,
            gboolean has_background)
{
  ScDevice *device = graph->device;
  const ScEnergyOps *ops = device->backend->energy;
  int columns = graph->bins.bins[2], rows = graph->bins.bins[0] * graph->bins.bins[1];
  g_autoptr (ScBuffer) totals = sc_buffer_new_zeroed (device, 2, 1, 1, SC_ELEMENT (uint32_t));
  g_autoptr (ScBuffer) counts = new_histograms (graph, 2);
  g_autoptr (ScBuffer) blurred = new_histograms (graph, 2);
  ScBuffer *log_ratio = new_histograms (graph, 1);

  ScCountColorsJob count = {
    .width = graph->width,
    .height = graph->height,
    .features = graph->features->data,
    .seeds = seeds->data,
    .mask = sc_buffer_data (mask),
    .alpha = sc_buffer_data (graph->alpha),
    .frame = has_background ? 0 : sc_round (FRAME_WIDTH * reduction (graph->width, graph->height)),
    .bins = graph->bins,
    .counts = counts->data,
    .totals = totals->data,
  };
  sc_device_fill (device, counts->data, 0, counts->size);
  ops->count_colors (device, &count);

  for (int axis = 0; axis < 3; axis++)
    {
      const ScBuffer *from = axis == 1 ? blurred : counts, *to = axis == 1 ? counts : blurred;
      ops->blur_colors (device, &(ScBlurColorsJob){ columns, 2 * rows, graph->bins, axis,
                                                    from->data, from->data, to->data });
    }
  ops->color_ratio (
      device, &(ScColorRatioJob){ columns, rows, blurred->data, totals->data, log_ratio->data });
  return log_ratio;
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
fit_distances (const ScGraph *graph, const ScBuffer *seeds, const ScBuffer *remoteness)
{
  ScDevice *device = graph->device;
  g_autoptr (ScBuffer) small = sc_seeds_shrink (seeds);
  g_autoptr (ScBuffer) distances =
      sc_buffer_new (device, small->width, small->height, SC_FIELDS, SC_ELEMENT (int32_t));
  g_autoptr (ScBuffer) median = sc_buffer_new (device, 1, 1, 1, SC_ELEMENT (int32_t));
  ScBuffer *nearness = sc_planes_new (device, small->width, small->height, 1);
  ScGeodesicJob job = {
    small->width,    small->height, small->data,    graph->step_costs->data,
    distances->data, median->data,  nearness->data, sc_buffer_data (remoteness)
  };

  device->backend->energy->geodesic (device, &job);
  return nearness;
}

static ScBuffer *
measure_dissent (const ScGraph *graph, const ScBuffer *seeds, const ScBuffer *mask)
{
  g_autoptr (ScBuffer) dissent = sc_buffer_new_like (seeds);
  ScBuffer *remoteness =
      sc_planes_new (graph->device, graph->step_costs->width, graph->step_costs->height, 2);

  graph->device->backend->energy->dissent (
      graph->device, &(ScDeriveSeedsJob){ graph->width, graph->height, seeds->data, mask->data,
                                          .to = dissent->data });
  sc_buffer_unref (fit_distances (graph, dissent, remoteness));
  return remoteness;
}

void
sc_graph_fit (ScGraph *graph, const ScBuffer *seeds, ScBuffer *mask, gboolean has_background)
{
  sc_buffer_take (&graph->log_ratio, fit_colors (graph, seeds, mask, has_background));
  sc_buffer_take (&graph->nearness, fit_distances (graph, seeds, NULL));
  sc_buffer_take (&graph->held, sc_buffer_ref (mask));
  sc_buffer_take (&graph->remoteness, mask != NULL ? measure_dissent (graph, seeds, mask) : NULL);
}

void
sc_graph_fit_colors (ScGraph *graph, const ScBuffer *seeds, const ScBuffer *mask)
{
  sc_buffer_take (&graph->log_ratio, fit_colors (graph, seeds, mask, TRUE));
}

gboolean
sc_graph_is_fitted (const ScGraph *graph)
{
  return graph->log_ratio != NULL;
}

void
sc_graph_set_smoothness (ScGraph *graph, float smoothness)
{
  if (graph->capacity == NULL)
    graph->capacity =
        sc_buffer_new (graph->device, graph->width, graph->height, 1, SC_ELEMENT (ScEdges));
  else if (smoothness == graph->smoothness)
    return;

  ScEdgesJob job = {
    .width = graph->width,
    .height = graph->height,
    .features = graph->features->data,
    .inverse_contrast = graph->inverse_contrast,
    .strength = EDGE_WEIGHT * reduction (graph->width, graph->height) * smoothness,
    .edges = graph->capacity->data,
  };
  graph->device->backend->energy->capacities (graph->device, &job);
  graph->smoothness = smoothness;
}

void
sc_graph_set_terminals (ScGraph *graph, const ScBuffer *seeds, ScPulls pulls)
{
  g_return_if_fail (sc_graph_is_fitted (graph));

  if (graph->terminal == NULL)
    graph->terminal =
        sc_buffer_new (graph->device, graph->width, graph->height, 1, SC_ELEMENT (int32_t));

  ScTerminalsJob job = {
    .width = graph->width,
    .height = graph->height,
    .features = graph->features->data,
    .seeds = seeds->data,
    .alpha = sc_buffer_data (graph->alpha),
    .bins = graph->bins,
    .log_ratio = graph->log_ratio->data,
    .nearness = graph->nearness->data,
    .coarse_width = graph->nearness->width,
    .coarse_height = graph->nearness->height,
    .color_weight = pulls.color,
    .distance_weight = pulls.distance,
    .bias = pulls.bias,
    .held = sc_buffer_data (graph->held),
    .remoteness = sc_buffer_data (graph->remoteness),
    .hold =
        STRONGEST_EDGES * EDGE_WEIGHT * reduction (graph->width, graph->height) * graph->smoothness
        + STRONGEST_LOG_RATIO * pulls.color + pulls.distance,
    .terminal = graph->terminal->data,
  };
  graph->device->backend->energy->terminals (graph->device, &job);
}

gboolean
sc_graph_solve (const ScGraph *graph, ScBuffer *flow, ScBuffer *mask, const ScWatch *watch,
                int64_t *energy)
{
  g_return_val_if_fail (graph->capacity != NULL && graph->terminal != NULL, FALSE);

  ScMaxflowJob job = { graph->width,          graph->height, graph->terminal->data,
                       graph->capacity->data, flow->data,    mask->data };

  return sc_maxflow_solve (graph->device, &job, watch, energy);
}
