/* What a cut needs to know of an image. All of the image's objects share it. */
#pragma once

#include "gpu/cut/energy.h"

/* An edge weighs (strength * exp (-sensitivity * contrast) + least) / length. */
typedef struct
{
  float strength, sensitivity, least;
} ScEdgeWeight;

gboolean sc_edge_weight_equal (ScEdgeWeight one, ScEdgeWeight other);

typedef struct
{
  ScDevice *device;
  int width, height;
  ScBuffer *alpha;      /* may be NULL */
  ScBuffer *pixels;     /* ScFeature */
  ScBuffer *step_costs; /* ScEdges, of the coarse size */
  ScColorBins bins;

  /*< private >*/
  float inverse_contrast;
  ScBuffer *capacity;
  ScEdgeWeight edge_weight; /* of `capacity` */
} ScFeatures;

/* `alpha` may be NULL. `to_lab` is a lattice of ScColor. */
ScFeatures *sc_features_new (const ScBuffer *image, ScBuffer *alpha, const ScBuffer *to_lab);
void sc_features_free (ScFeatures *features);

/* The ScEdges of a graph in which like neighbours are joined with `edge_weight`. They are valid
 * until the next call of either function. */
const ScBuffer *sc_features_weigh_edges (ScFeatures *features, ScEdgeWeight edge_weight);
void sc_features_drop_edges (ScFeatures *features);

/* How many pixels a cell of the coarse copy is wide. A small image is its own copy. */
float sc_coarse_reduction (int width, int height);
ScRect sc_coarse_bounds (int width, int height);
/* Reduces seeds to that size. A cell may then hold both labels. Of opinions the highest stays. */
ScBuffer *sc_seeds_shrink (const ScBuffer *seeds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScFeatures, sc_features_free)
