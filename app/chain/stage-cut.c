#include "app/chain/pipeline-private.h"

static ScCutRequest
make_request (const ScPipeline *pipeline)
{
  const ScResult *state = &pipeline->state;
  const double *value = state->params.value;

  return (ScCutRequest){
    .image = state->scene.denoised,
    .alpha = state->scene.alpha,
    .to_lab = pipeline->to_lab,
    .seeds = state->scene.seeds,
    .mask = pipeline->seeds.base_mask,
    .box = state->document->box,
    .has_background = sc_seed_plane_has (&pipeline->seeds, SC_SEED_BACKGROUND),
    .smoothness = (float) value[SC_PARAM_SMOOTHNESS],
    .locality = (float) value[SC_PARAM_LOCALITY],
    .drop_loose_parts = value[SC_PARAM_KEEP_LOOSE_PARTS] == 0,
    .fill_holes = value[SC_PARAM_FILL_HOLES] != 0,
    .keep_model = pipeline->audience != NULL && pipeline->audience->keep_model,
  };
}

/* Takes over `mask`, and leaves the last one on show if that is NULL. */
static gboolean
store (ScPipeline *pipeline, ScBuffer *mask)
{
  if (mask == NULL)
    return FALSE;

  sc_buffer_take (&pipeline->hard_cut, mask);
  pipeline->state.cut_is_current = TRUE;
  if (pipeline->audience != NULL)
    sc_stage_edge_sketch (pipeline);
  return TRUE;
}

static gboolean
solve (ScPipeline *pipeline, const ScCutRequest *request)
{
  const ScWatch *watch = sc_pipeline_watch (pipeline);

  if (sc_pipeline_wants_drafts (pipeline))
    {
      if (!store (pipeline, sc_cut_run_draft (pipeline->cut, request, watch)))
        return FALSE;
      if (request->keep_model)
        return TRUE;
      sc_pipeline_show_draft (pipeline);
    }
  if (!sc_watch_proceed (watch, 0) || !store (pipeline, sc_cut_run (pipeline->cut, request, watch)))
    return FALSE;

  pipeline->state.energy = sc_cut_get_energy (pipeline->cut);
  return TRUE;
}

static gboolean
has_object (const ScPipeline *pipeline, const ScCutRequest *request)
{
  return request->seeds != NULL
         && (request->mask != NULL || request->box.width > 0
             || sc_seed_plane_has (&pipeline->seeds, SC_SEED_OBJECT));
}

gboolean
sc_stage_cut_run (ScPipeline *pipeline)
{
  ScCutRequest request = make_request (pipeline);

  if (sc_pipeline_needs_run (
          pipeline, SC_STAGE_CUT,
          (const ScBuffer *[SC_STAGE_INPUTS]){ request.image, request.seeds, request.mask }))
    {
      if (!has_object (pipeline, &request))
        sc_buffer_take (&pipeline->hard_cut, NULL);
      else if (!solve (pipeline, &request))
        return FALSE;
      else if (request.keep_model)
        return TRUE;
      sc_pipeline_keep_output (pipeline, SC_STAGE_CUT);
      /* The later stages need the room while the view still holds their last results. */
      if (pipeline->audience != NULL && !sc_device_is_cpu (pipeline->device))
        sc_cut_drop_weights (pipeline->cut);
    }
  pipeline->state.cut_is_current = pipeline->state.cut_is_exact = TRUE;
  return TRUE;
}
