/* The graph of the one object that is being solved. Its flow is the next solve's warm start. */
#pragma once

#include "gpu/cut/guide.h"

typedef struct
{
  const ScBuffer *capacity;        /* ScEdges; the features own them */
  ScBuffer *terminal;              /* int32_t */
  ScBuffer *flow;                  /* ScEdges */
  int64_t energy;                  /* the least, as of the last solve */
  gboolean mostly_object, is_cold; /* as in ScMaxflowJob */

  /* What the capacities are made from, and whether the flow has been solved under them. */
  guint features_serial;
  ScEdgeWeight edge_weight;
  gboolean flow_fits;
} ScGraph;

/* A graph starts zeroed. */
void sc_graph_clear (ScGraph *graph);
/* Leaves only the flow. */
void sc_graph_drop_weights (ScGraph *graph);

void sc_graph_weigh (ScGraph *graph, ScFeatures *features, const ScGuide *guide,
                     const ScBuffer *seeds, ScGuideWeights weights);

/* These two come after sc_graph_weigh(). This one returns the mask, or NULL if cancelled or if the
 * device fails. */
ScBuffer *sc_graph_solve (ScGraph *graph, const ScWatch *watch);
/* The pull towards the object, averaged to a plane of that size. */
ScBuffer *sc_graph_pool_pull (const ScGraph *graph, int width, int height);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScGraph, sc_graph_clear)
