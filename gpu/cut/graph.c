#include "gpu/cut/graph.h"

#include "gpu/maxflow/solve.h"

void
sc_graph_clear (ScGraph *graph)
{
  sc_graph_drop_weights (graph);
  sc_buffer_take (&graph->flow, NULL);
}

void
sc_graph_drop_weights (ScGraph *graph)
{
  graph->capacity = NULL;
  sc_buffer_take (&graph->terminal, NULL);
}

void
sc_graph_weigh (ScGraph *graph, ScFeatures *features, const ScGuide *guide, const ScBuffer *seeds,
                ScGuideWeights weights)
{
  ScDevice *device = features->device;
  ScEdgeWeight edge_weight = sc_guide_edge_weight (guide, features, weights);

  graph->flow_fits &= graph->features_serial == features->pixels->serial
                      && sc_edge_weight_equal (graph->edge_weight, edge_weight);
  graph->features_serial = features->pixels->serial;
  graph->edge_weight = edge_weight;
  graph->mostly_object = sc_guide_expects_mostly_object (guide);
  if (graph->flow == NULL)
    {
      graph->flow =
          sc_buffer_new_zeroed (device, features->width, features->height, 1, SC_ELEMENT (ScEdges));
      graph->is_cold = graph->flow_fits = TRUE;
    }
  if (graph->terminal == NULL)
    graph->terminal =
        sc_buffer_new (device, features->width, features->height, 1, SC_ELEMENT (int32_t));
  graph->capacity = sc_features_weigh_edges (features, edge_weight);
  sc_guide_fill_terminals (guide, features, seeds, weights, graph->terminal);
}

ScBuffer *
sc_graph_solve (ScGraph *graph, const ScWatch *watch)
{
  g_return_val_if_fail (graph->terminal != NULL, NULL);

  const ScBuffer *flow = graph->flow;
  g_autoptr (ScBuffer) mask =
      sc_buffer_new (flow->device, flow->width, flow->height, 1, SC_ELEMENT (uint8_t));
  ScMaxflowJob job = { flow->width,           flow->height,   graph->terminal->data,
                       graph->capacity->data, flow->data,     mask->data,
                       graph->mostly_object,  graph->is_cold, .flow_fits = graph->flow_fits };

  if (!sc_maxflow_solve (flow->device, &job, watch, &graph->energy))
    return NULL;
  graph->is_cold = FALSE;
  graph->flow_fits = TRUE;
  return g_steal_pointer (&mask);
}

ScBuffer *
sc_graph_pool_pull (const ScGraph *graph, int width, int height)
{
  const ScBuffer *terminal = graph->terminal;
  ScBuffer *pull = sc_planes_new (terminal->device, width, height, 1);

  terminal->device->backend->energy->pool_pull (
      terminal->device, &(ScPoolPullJob){ width, height, terminal->width, terminal->height,
                                          terminal->data, pull->data });
  return pull;
}
