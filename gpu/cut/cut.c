#include "gpu/cut/cut.h"

#include "gpu/cut/parts.h"

struct ScCut
{
  ScGraph *graph;
  ScBuffer *flow;
  int64_t energy;
  guint image_serial; /* what the graph was built from */
  guint seeds_serial; /* what its model was fitted to */

  ScCut *draft;
  ScBuffer *draft_image;
  ScBuffer *draft_alpha;
  guint draft_serial;
};

ScCut *
sc_cut_new (void)
{
  return g_new0 (ScCut, 1);
}

void
sc_cut_free (ScCut *cut)
{
  while (cut != NULL)
    {
      g_autofree ScCut *level = cut;
      g_clear_pointer (&level->graph, sc_graph_free);
      sc_buffer_unref (level->flow);
      sc_buffer_unref (level->draft_image);
      sc_buffer_unref (level->draft_alpha);
      cut = level->draft;
    }
}

static void
update_graph (ScCut *cut, const ScCutRequest *request)
{
  const ScBuffer *image = request->image;

  if (cut->image_serial != image->serial)
    {
      g_clear_pointer (&cut->graph, sc_graph_free);
      cut->graph = sc_graph_new (image, request->alpha, request->to_lab);
      cut->image_serial = image->serial;
    }
  if (cut->flow == NULL || cut->flow->width != image->width || cut->flow->height != image->height)
    sc_buffer_take (&cut->flow, sc_buffer_new_zeroed (image->device, image->width, image->height, 1,
                                                      sizeof (ScEdges)));

  if (!sc_graph_is_fitted (cut->graph)
      || (cut->seeds_serial != request->seeds->serial && !request->keep_model))
    {
      sc_graph_fit (cut->graph, request->seeds, request->has_background);
      cut->seeds_serial = request->seeds->serial;
    }
  sc_graph_set_smoothness (cut->graph, request->smoothness);
  sc_graph_set_terminals (cut->graph, request->seeds, request->locality);
}

ScBuffer *
sc_cut_run (ScCut *cut, const ScCutRequest *request, const ScWatch *watch)
{
  ScDevice *device = request->image->device;
  int width = request->image->width, height = request->image->height;
  g_autoptr (ScBuffer) mask = sc_buffer_new (device, width, height, 1, 1);

  update_graph (cut, request);
  ScMaxflowJob job = {
    width,           height,    cut->graph->terminal->data, cut->graph->capacity->data,
    cut->flow->data, mask->data
  };
  if (!sc_maxflow_solve (device, &job, watch, &cut->energy))
    return NULL;

  /* At locality 0, finding the look-alikes elsewhere is the point. */
  if (request->drop_loose_parts && request->locality > 0)
    device->backend->parts->flip_loose (
        device, &(ScPartsJob){ width, height, SC_SEED_OBJECT, request->seeds->data, mask->data });
  return sc_device_failed (device) ? NULL : g_steal_pointer (&mask);
}

ScBuffer *
sc_cut_run_draft (ScCut *cut, const ScCutRequest *request, const ScWatch *watch)
{
  ScRect whole = sc_buffer_bounds (request->image);
  ScRect coarse = sc_coarse_bounds (whole.width, whole.height);

  if (cut->draft == NULL)
    cut->draft = sc_cut_new ();
  if (cut->draft_serial != request->image->serial)
    {
      sc_buffer_take (&cut->draft_image,
                      sc_pixels_shrink (request->image, whole, coarse.width, coarse.height));
      sc_buffer_take (&cut->draft_alpha, request->alpha != NULL ? sc_pixels_shrink (
                                             request->alpha, whole, coarse.width, coarse.height)
                                                                : NULL);
      cut->draft_serial = request->image->serial;
    }

  g_autoptr (ScBuffer) seeds = sc_seeds_shrink (request->seeds);
  ScCutRequest small = *request;
  small.image = cut->draft_image;
  small.alpha = cut->draft_alpha;
  small.seeds = seeds;
  small.keep_model = FALSE;
  return sc_cut_run (cut->draft, &small, watch);
}

const ScGraph *
sc_cut_get_graph (const ScCut *cut)
{
  return cut->graph;
}

int64_t
sc_cut_get_energy (const ScCut *cut)
{
  return cut->energy;
}
