#include "app/chain/stage-edge.h"

static ScEdgeRequest
make_request (const ScEdgeInputs *inputs)
{
  const double *value = inputs->params->value;

  return (ScEdgeRequest){
    .image = inputs->image,
    .alpha = inputs->alpha,
    .cut = inputs->cut,
    .seeds = inputs->fixed,
    .width = (int) value[SC_PARAM_EDGE_WIDTH],
    .grow = (int) value[SC_PARAM_GROW],
    .invert = value[SC_PARAM_INVERT] != 0,
    .clean_fringe = value[SC_PARAM_CLEAN_FRINGE] != 0,
  };
}

static ScStageKey
key_of (const ScEdgeInputs *inputs)
{
  return sc_stage_key (
      SC_STAGE_EDGE, inputs->params,
      (const ScBuffer *[SC_STAGE_INPUTS]){ inputs->image, inputs->cut, inputs->fixed });
}

gboolean
sc_edge_stage_is_current (const ScEdgeStage *stage, const ScEdgeInputs *inputs)
{
  ScStageKey key = key_of (inputs);

  return sc_stage_key_equal (&key, &stage->made_from);
}

gboolean
sc_edge_stage_run (ScEdgeStage *stage, const ScEdgeInputs *inputs, const ScStageContext *context)
{
  ScEdgeRequest request = make_request (inputs);

  if (sc_edge_stage_is_current (stage, inputs))
    return TRUE;

  stage->made_from = (ScStageKey){ 0 };
  if (inputs->cut == NULL)
    sc_edge_clear (&stage->edge);
  else if (!sc_edge_refine (&request, context->watch, &stage->edge))
    return FALSE;
  stage->made_from = key_of (inputs);
  return TRUE;
}

void
sc_edge_stage_sketch (ScEdgeStage *stage, const ScEdgeInputs *inputs)
{
  ScEdgeRequest full = make_request (inputs);
  ScEdgeRequest hard = { full.image, .cut = full.cut,
                         .grow = full.grow * full.cut->width / full.image->width,
                         .invert = full.invert };

  if (hard.grow != 0 || hard.invert)
    sc_edge_refine (&hard, NULL, &stage->edge);
  else
    sc_buffer_take (&stage->edge.mask, sc_buffer_ref (hard.cut));
  sc_buffer_take (&stage->edge.matte, NULL);
  sc_edge_stage_drop_colors (stage);
}

void
sc_edge_stage_drop_colors (ScEdgeStage *stage)
{
  sc_buffer_take (&stage->edge.colors, NULL);
  stage->made_from = (ScStageKey){ 0 };
}

void
sc_edge_stage_clear (ScEdgeStage *stage)
{
  sc_edge_clear (&stage->edge);
  stage->made_from = (ScStageKey){ 0 };
}
