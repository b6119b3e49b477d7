#include "gpu/cut/guide.h"

#include "gpu/cut/evidence.h"
#include "gpu/palette/histogram.h"

#define EDGE_WEIGHT 50.0f
#define COLOR_WEIGHT 0.3f
#define DISTANCE_WEIGHT 6.0f
#define STRONGEST_EDGES 7.0f /* a pixel's eight edges together, in edge weights */
#define STRONGEST_LOG_RATIO 25.0f

/* The logit guide's. The more pixels a logit covers, the more the image has to add. */
#define LOGIT_EDGE_WEIGHT 1.3f
#define LOGIT_EDGE_SENSITIVITY 0.3f
#define LOGIT_LEAST_EDGE 0.1f /* keeps the outline from following noise and JPEG blocks */
#define DIVIDER_WEIGHT 0.25f
#define DIVIDERS_FROM 2.0f /* pixels a logit */
#define LARGE_SHARE 0.4    /* of the image */

struct ScGuide
{
  ScBuffer *remoteness; /* of the seeds that contradict `held` or `logits`; may be NULL */

  /* The color guide's. */
  ScBuffer *log_ratio;
  ScBuffer *nearness;
  ScBuffer *held; /* may be NULL */

  ScBuffer *logits;   /* NULL in the color guide */
  ScBuffer *dividers; /* may be NULL */
  gboolean mostly_object;
};

ScGuide *
sc_guide_new_from_colors (const ScFeatures *features, const ScBuffer *seeds, ScBuffer *mask,
                          gboolean has_background)
{
  ScGuide *guide = g_new0 (ScGuide, 1);

  guide->log_ratio = sc_evidence_of_colors (features, seeds, mask, has_background);
  guide->nearness = sc_evidence_of_nearness (features, seeds);
  if (mask != NULL)
    {
      g_autoptr (ScBuffer) dissent = sc_evidence_find_dissent (seeds, mask);

      guide->held = sc_buffer_ref (mask);
      guide->remoteness = sc_evidence_of_remoteness (features, dissent);
    }
  return guide;
}

static gsize
count_nonzero (const ScBuffer *plane)
{
  uint32_t counts[256];

  sc_histogram_of_indices (plane->device, plane, NULL, counts);
  return plane->size - counts[0];
}

static float
pixels_per_logit (const ScGuide *guide, const ScFeatures *features)
{
  return MAX (1.0f, sqrtf ((float) features->width / (float) guide->logits->width
                           * (float) features->height / (float) guide->logits->height));
}

static float
divider_weight (const ScGuide *guide, const ScFeatures *features)
{
  return MIN (DIVIDER_WEIGHT
                  * sqrtf (MAX (pixels_per_logit (guide, features) - DIVIDERS_FROM, 0.0f)),
              1.0f);
}

static ScBuffer *
divide_colors (const ScFeatures *features, const ScBuffer *logits)
{
  ScBuffer *dividers = sc_planes_new (features->device, logits->width, logits->height, 4);

  features->device->backend->energy->divide_colors (
      features->device,
      &(ScDivideColorsJob){ logits->width, logits->height, logits->data, features->width,
                            features->height, features->pixels->data,
                            sc_buffer_data (features->alpha), dividers->data });
  return dividers;
}

/* The logits hold no more than the coarse copy can show, so the fit costs the same at any size. */
ScGuide *
sc_guide_new_from_logits (const ScFeatures *features, const ScBuffer *seeds, ScBuffer *logits)
{
  ScDevice *device = features->device;
  ScGuide *guide = g_new0 (ScGuide, 1);
  g_autoptr (ScBuffer) small = sc_seeds_shrink (seeds);
  g_autoptr (ScBuffer) opinion = sc_buffer_new_like (small);

  device->backend->energy->read_logits (
      device,
      &(ScReadLogitsJob){ small->width, small->height, sc_coarse_plane (logits), opinion->data });
  guide->logits = sc_buffer_ref (logits);
  guide->mostly_object = (double) count_nonzero (opinion) > LARGE_SHARE * (double) opinion->size;
  if (divider_weight (guide, features) > 0.0f)
    guide->dividers = divide_colors (features, logits);

  g_autoptr (ScBuffer) dissent = sc_evidence_find_dissent (small, opinion);
  if (count_nonzero (dissent) > 0)
    guide->remoteness = sc_evidence_of_remoteness (features, dissent);
  return guide;
}

void
sc_guide_free (ScGuide *guide)
{
  sc_buffer_unref (guide->log_ratio);
  sc_buffer_unref (guide->remoteness);
  sc_buffer_unref (guide->nearness);
  sc_buffer_unref (guide->held);
  sc_buffer_unref (guide->logits);
  sc_buffer_unref (guide->dividers);
  g_free (guide);
}

void
sc_guide_refit_colors (ScGuide *guide, const ScFeatures *features, const ScBuffer *seeds,
                       const ScBuffer *mask)
{
  sc_buffer_take (&guide->log_ratio, sc_evidence_of_colors (features, seeds, mask, TRUE));
}

gboolean
sc_guide_expects_mostly_object (const ScGuide *guide)
{
  return guide->mostly_object;
}

ScEdgeWeight
sc_guide_edge_weight (const ScGuide *guide, const ScFeatures *features, ScGuideWeights weights)
{
  if (guide->logits == NULL)
    return (ScEdgeWeight){ EDGE_WEIGHT * sc_coarse_reduction (features->width, features->height)
                               * weights.smoothness,
                           1.0f };

  float scale = pixels_per_logit (guide, features);
  return (ScEdgeWeight){ LOGIT_EDGE_WEIGHT * sqrtf (scale) * weights.smoothness,
                         LOGIT_EDGE_SENSITIVITY, LOGIT_LEAST_EDGE * scale * weights.smoothness };
}

void
sc_guide_fill_terminals (const ScGuide *guide, const ScFeatures *features, const ScBuffer *seeds,
                         ScGuideWeights weights, ScBuffer *terminal)
{
  const ScEnergyOps *ops = features->device->backend->energy;
  ScTerminalGrid grid = {
    .features = features->pixels->data,
    .seeds = seeds->data,
    .alpha = sc_buffer_data (features->alpha),
    .bins = features->bins,
    .log_ratio = sc_buffer_data (guide->log_ratio),
    .terminal = terminal->data,
  };

  if (guide->logits != NULL)
    {
      ScLogitTerminalsJob job = {
        .width = features->width,
        .height = features->height,
        .grid = grid,
        .logits = sc_coarse_plane (guide->logits),
        .dividers = sc_coarse_plane (guide->dividers),
        .color_weight = divider_weight (guide, features),
        .remoteness = sc_coarse_plane (guide->remoteness),
      };
      ops->logit_terminals (features->device, &job);
      return;
    }

  float distance_weight = DISTANCE_WEIGHT * weights.locality;
  ScColorTerminalsJob job = {
    .width = features->width,
    .height = features->height,
    .grid = grid,
    .nearness = sc_coarse_plane (guide->nearness),
    .color_weight = COLOR_WEIGHT,
    .distance_weight = distance_weight,
    .bias = weights.bias,
    .held = sc_buffer_data (guide->held),
    .remoteness = sc_coarse_plane (guide->remoteness),
    .hold = STRONGEST_EDGES * EDGE_WEIGHT * sc_coarse_reduction (features->width, features->height)
                * weights.smoothness
            + STRONGEST_LOG_RATIO * COLOR_WEIGHT + distance_weight,
  };
  ops->color_terminals (features->device, &job);
}
