#include "app/chain/pipeline-private.h"
#include "gpu/cut/box.h"

static ScEdgeRequest
make_request (const ScPipeline *pipeline)
{
  const ScResult *state = &pipeline->state;
  const double *value = state->params.value;

  return (ScEdgeRequest){
    .image = state->scene.denoised,
    .alpha = state->scene.alpha,
    .cut = pipeline->hard_cut,
    .seeds = state->scene.seeds,
    .width = (int) value[SC_PARAM_EDGE_WIDTH],
    .grow = (int) value[SC_PARAM_GROW],
    .invert = value[SC_PARAM_INVERT] != 0,
    .clean_fringe = value[SC_PARAM_CLEAN_FRINGE] != 0,
  };
}

void
sc_stage_edge_sketch (ScPipeline *pipeline)
{
  ScEdgeRequest full = make_request (pipeline);
  ScEdgeRequest hard = { full.image, .cut = full.cut,
                         .grow = full.grow * full.cut->width / full.image->width,
                         .invert = full.invert };

  pipeline->keys[SC_STAGE_EDGE].valid = FALSE;
  if (hard.grow != 0 || hard.invert)
    sc_edge_refine (&hard, NULL, &pipeline->edge);
  else
    sc_buffer_take (&pipeline->edge.mask, sc_buffer_ref (hard.cut));
  sc_buffer_take (&pipeline->edge.matte, NULL);
  sc_buffer_take (&pipeline->edge.colors, NULL);
}

static gboolean
refine (ScPipeline *pipeline, ScEdgeRequest request)
{
  ScRect box = pipeline->state.document->box;
  g_autoptr (ScBuffer) seeds =
      box.width > 0 ? sc_box_seeds (request.seeds, box, NULL) : sc_buffer_ref (request.seeds);

  request.seeds = seeds;
  return sc_edge_refine (&request, sc_pipeline_watch (pipeline), &pipeline->edge);
}

gboolean
sc_stage_edge_run (ScPipeline *pipeline)
{
  ScEdgeRequest request = make_request (pipeline);
  if (!sc_pipeline_needs_run (
          pipeline, SC_STAGE_EDGE,
          (const ScBuffer *[SC_STAGE_INPUTS]){ request.image, request.cut, request.seeds }))
    return TRUE;

  /* The hard cut does not wait for its soft edge. */
  if (request.cut != NULL && pipeline->edge.matte == NULL)
    sc_pipeline_show_draft (pipeline);

  if (request.cut == NULL)
    sc_edge_clear (&pipeline->edge);
  else if (!refine (pipeline, request))
    return FALSE;
  sc_pipeline_keep_output (pipeline, SC_STAGE_EDGE);
  return TRUE;
}
