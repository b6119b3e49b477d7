#include "app/chain/stage-edge.h"

#include "app/chain/stage-marks.h"
#include "gpu/labels/raster.h"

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
key_of (const ScEdgeStage *stage, const ScEdgeInputs *inputs)
{
  return sc_stage_key (SC_STAGE_EDGE, inputs->params,
                       (const ScBuffer *[SC_STAGE_INPUTS]){ inputs->image, inputs->cut,
                                                            inputs->fixed, stage->plane });
}

static void
forget_hints (ScEdgeStage *stage)
{
  g_clear_pointer (&stage->hints, sc_prompts_unref);
  sc_marks_clear (&stage->marks);
  sc_buffer_take (&stage->plane, NULL);
}

/* While a stroke grows, only its new dabs are painted. */
static void
paint_hints (ScEdgeStage *stage, const ScEdgeInputs *inputs)
{
  ScRect bounds = sc_buffer_bounds (inputs->image);
  ScMarks marks = inputs->hints != NULL
                      ? sc_marks_repaint (inputs->hints, stage->hints, stage->marks, bounds)
                      : (ScMarks){ 0 };
  const ScLabel coats[] = { { SC_SEED_OBJECT, marks.object },
                            { SC_SEED_BACKGROUND, marks.background } };

  forget_hints (stage);
  stage->hints = inputs->hints != NULL ? sc_prompts_ref (inputs->hints) : NULL;
  stage->marks = marks;
  if (!sc_marks_are_empty (marks))
    stage->plane = sc_raster_paint (inputs->image->device, bounds.width, bounds.height, coats,
                                    G_N_ELEMENTS (coats));
}

static gboolean
refine (ScEdgeStage *stage, const ScEdgeInputs *inputs, const ScWatch *watch)
{
  ScEdgeRequest request = make_request (inputs);
  const ScRegion *unknown = stage->marks.object, *hard = stage->marks.background;

  request.hints = stage->plane;
  request.is_all_hinted =
      unknown != NULL && hard != NULL
      && unknown->area + hard->area == (gint64) inputs->cut->width * inputs->cut->height;
  return sc_edge_refine (&request, watch, &stage->edge);
}

gboolean
sc_edge_stage_run (ScEdgeStage *stage, const ScEdgeInputs *inputs, const ScStageContext *context)
{
  if (stage->hints != inputs->hints)
    paint_hints (stage, inputs);

  ScStageKey key = key_of (stage, inputs);
  if (sc_stage_key_equal (&key, &stage->made_from))
    return TRUE;

  stage->made_from = (ScStageKey){ 0 };
  if (inputs->cut == NULL)
    sc_edge_clear (&stage->edge);
  else if (!refine (stage, inputs, context->watch))
    return FALSE;
  stage->made_from = key;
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
  sc_edge_stage_harden (stage);
}

void
sc_edge_stage_harden (ScEdgeStage *stage)
{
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
  forget_hints (stage);
  sc_edge_clear (&stage->edge);
  stage->made_from = (ScStageKey){ 0 };
}
