/* An object's data term: how strongly each pixel is pulled towards it. It comes from the colors
 * and distances of the seeds, or from a network's logits. docs/methods.md has the equations. */
#pragma once

#include "gpu/cut/features.h"

typedef struct ScGuide ScGuide;

typedef struct
{
  float smoothness;
  float locality;
  float bias; /* towards the object, under the color guide */
} ScGuideWeights;

/* Without background seeds the frame stands in for them. A mask, which may be NULL, supplies colors
 * too, and is kept away from seeds that disagree. */
ScGuide *sc_guide_new_from_colors (const ScFeatures *features, const ScBuffer *seeds,
                                   ScBuffer *mask, gboolean has_background);
/* `logits` is a plane of any size that is stretched over the image. */
ScGuide *sc_guide_new_from_logits (const ScFeatures *features, const ScBuffer *seeds,
                                   ScBuffer *logits);
void sc_guide_free (ScGuide *guide);

/* Learns the colors anew, with a mask that is only a guess. */
void sc_guide_refit_colors (ScGuide *guide, const ScFeatures *features, const ScBuffer *seeds,
                            const ScBuffer *mask);

/* Only logits can tell. */
gboolean sc_guide_expects_mostly_object (const ScGuide *guide);

/* The weight of the edges that balances this guide. */
ScEdgeWeight sc_guide_edge_weight (const ScGuide *guide, const ScFeatures *features,
                                   ScGuideWeights weights);
/* Fills a plane of int32_t. `seeds` may be newer than the guide. */
void sc_guide_fill_terminals (const ScGuide *guide, const ScFeatures *features,
                              const ScBuffer *seeds, ScGuideWeights weights, ScBuffer *terminal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScGuide, sc_guide_free)
