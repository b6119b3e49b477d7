/* The cut's graph for one image. It keeps what strokes do not change. */
#pragma once

#include "gpu/cut/energy.h"

typedef struct
{
  ScDevice *device;
  int width, height;
  ScBuffer *capacity; /* ScEdges; valid after sc_graph_set_smoothness() */
  ScBuffer *terminal; /* int32_t; valid after sc_graph_set_terminals() */

  /*< private >*/
  ScBuffer *alpha;
  ScBuffer *features;
  ScBuffer *step_costs;
  ScBuffer *log_ratio;
  ScBuffer *nearness;
  ScBuffer *held;
  ScBuffer *remoteness;
  ScColorBins bins;
  float inverse_contrast;
  float smoothness;
} ScGraph;

/* The weights of a pixel's pull towards the object. */
typedef struct
{
  float color, distance, bias;
} ScPulls;

/* `alpha` may be NULL. `to_lab` is a lattice of ScColor. */
ScGraph *sc_graph_new (const ScBuffer *image, ScBuffer *alpha, const ScBuffer *to_lab);
void sc_graph_free (ScGraph *graph);

/* Learns the colour and distance model. Without background seeds the frame stands in for them. A
 * mask, which may be NULL, supplies colours too, and is kept away from seeds that disagree. */
void sc_graph_fit (ScGraph *graph, const ScBuffer *seeds, ScBuffer *mask, gboolean has_background);
/* Learns the colours anew, with a mask that is only a guess. */
void sc_graph_fit_colors (ScGraph *graph, const ScBuffer *seeds, const ScBuffer *mask);
gboolean sc_graph_is_fitted (const ScGraph *graph);

void sc_graph_set_smoothness (ScGraph *graph, float smoothness);
/* `seeds` may be newer than the model. */
void sc_graph_set_terminals (ScGraph *graph, const ScBuffer *seeds, ScPulls pulls);
/* sc_maxflow_solve(), after those two. */
gboolean sc_graph_solve (const ScGraph *graph, ScBuffer *flow, ScBuffer *mask, const ScWatch *watch,
                         int64_t *energy);
/* Frees the capacities and the terminals. */
void sc_graph_drop_weights (ScGraph *graph);

/* The size of the copy on which distances are measured; a small image keeps its own. */
ScRect sc_coarse_bounds (int width, int height);
/* Reduces seeds to that size. A cell may then hold both labels. */
ScBuffer *sc_seeds_shrink (const ScBuffer *seeds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScGraph, sc_graph_free)
