#include "app/chain/pipeline-private.h"

static ScCutRequest
make_request (const ScPipeline *pipeline)
{
  const ScScene *scene = &pipeline->state.scene;
  const double *value = pipeline->state.document->params.value;

  return (ScCutRequest){
    .image = scene->source,
    .alpha = scene->alpha,
    .to_lab = pipeline->to_lab,
    .seeds = scene->seeds,
    .has_background = sc_seed_plane_has (&pipeline->seeds, SC_SEED_BACKGROUND),
    .smoothness = (float) value[SC_PARAM_SMOOTHNESS],
    .locality = (float) value[SC_PARAM_LOCALITY],
    .drop_loose_parts = value[SC_PARAM_KEEP_LOOSE_PARTS] == 0,
    .keep_model = pipeline->audience != NULL && pipeline->audience->keep_model,
  };
}

/* Takes over `mask`, and leaves the last one on show if that is NULL. */
static gboolean
store_mask (ScResult *state, ScBuffer *mask)
{
  if (mask == NULL)
    return FALSE;
  sc_buffer_take (&state->scene.mask, mask);
  state->cut_is_current = TRUE;
  return TRUE;
}

static gboolean
solve (ScPipeline *pipeline, const ScCutRequest *request)
{
  ScResult *state = &pipeline->state;
  const ScWatch *watch = sc_pipeline_watch (pipeline);

  if (sc_pipeline_wants_drafts (pipeline))
    {
      if (!store_mask (state, sc_cut_run_draft (pipeline->cut, request, watch)))
        return FALSE;
      if (request->keep_model)
        return TRUE;
      sc_pipeline_show_draft (pipeline);
    }
  if (!sc_watch_proceed (watch, 0)
      || !store_mask (state, sc_cut_run (pipeline->cut, request, watch)))
    return FALSE;
  state->energy = sc_cut_get_energy (pipeline->cut);
  return TRUE;
}

gboolean
sc_stage_cut_run (ScPipeline *pipeline)
{
  ScResult *state = &pipeline->state;
  ScCutRequest request = make_request (pipeline);

  if (sc_pipeline_needs_run (pipeline, SC_STAGE_CUT,
                             (const ScBuffer *[SC_STAGE_INPUTS]){ request.image, request.seeds }))
    {
      if (request.seeds == NULL || !sc_seed_plane_has (&pipeline->seeds, SC_SEED_OBJECT))
        sc_buffer_take (&state->scene.mask, NULL);
      else if (!solve (pipeline, &request))
        return FALSE;
      else if (request.keep_model)
        return TRUE;
      sc_pipeline_keep_output (pipeline, SC_STAGE_CUT);
    }
  state->cut_is_current = TRUE;
  return TRUE;
}
