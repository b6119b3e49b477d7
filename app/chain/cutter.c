#include "app/chain/cutter.h"

#include "app/chain/reach.h"
#include "app/model/advice.h"
#include "gpu/labels/raster.h"

static void
hold (ScPrompts **slot, ScPrompts *prompts)
{
  ScPrompts *released = *slot;

  *slot = prompts != NULL ? sc_prompts_ref (prompts) : NULL;
  g_clear_pointer (&released, sc_prompts_unref);
}

static void
update_opinion (ScCutter *cutter, ScPrompts *prompts, const ScBuffer *image)
{
  const ScLabel coats[] = { { SC_OPINION_OBJECT, prompts->mask },
                            { SC_OPINION_UNDECIDED, prompts->undecided } };

  if (cutter->held != NULL && cutter->held->mask == prompts->mask
      && cutter->held->undecided == prompts->undecided)
    return;
  hold (&cutter->held, prompts);
  sc_buffer_take (&cutter->opinion,
                  prompts->mask != NULL ? sc_raster_paint (
                      image->device, image->width, image->height, coats, G_N_ELEMENTS (coats))
                                        : NULL);
}

static void
update_logits (ScCutter *cutter, ScPrompts *advised, ScDevice *device)
{
  if (cutter->advised == advised)
    return;
  hold (&cutter->advised, advised);
  sc_buffer_take (&cutter->logits, advised != NULL
                                       ? sc_advice_upload (sc_prompts_get_advice (advised), device)
                                       : NULL);
}

static ScBuffer *
paint_seeds (const ScCutOrder *order, ScDevice *device)
{
  const ScObject *object = order->marked->object;
  ScMarks marks = sc_marks_copy (order->marked->marks);
  g_autoptr (ScRegion) intrusion = sc_region_subtract (order->intrusion, marks.object);

  sc_region_take (&marks.background, sc_region_unite (marks.background, intrusion));
  if (object->prompts->mask != NULL && sc_object_get_param (object, SC_PARAM_GUIDE) == SC_GUIDE_SAM)
    sc_reach_hold_mask (&marks, object->prompts, order->marks->bounds,
                        sc_object_get_param (object, SC_PARAM_FILL_HOLES) != 0);

  ScBuffer *seeds = sc_marks_stage_paint (order->marks, marks, device);

  sc_marks_clear (&marks);
  return seeds;
}

ScBuffer *
sc_cutter_run (ScCutter *cutter, const ScCutOrder *order, gboolean coarse,
               const ScStageContext *context)
{
  const ScObject *object = order->marked->object;
  ScMarks own = order->marked->marks;
  g_autoptr (ScBuffer) seeds = paint_seeds (order, context->device);

  if (cutter->cut == NULL)
    cutter->cut = sc_cut_new ();
  update_opinion (cutter, object->prompts, order->image);
  update_logits (cutter, order->advised, context->device);

  ScCutRequest request = {
    .image = order->image,
    .alpha = order->source->alpha,
    .to_lab = order->source->to_lab,
    .object = object->id,
    .seeds = seeds,
    .mask = cutter->opinion,
    .logits = cutter->logits,
    .box = order->marked->limit,
    /* Another object's strokes are no sample of this one's background, so the frame stays one. */
    .has_background = own.background != NULL,
    .smoothness = (float) sc_object_get_param (object, SC_PARAM_SMOOTHNESS),
    .locality = (float) sc_object_get_param (object, SC_PARAM_LOCALITY),
    .drop_loose_parts = sc_object_get_param (object, SC_PARAM_KEEP_LOOSE_PARTS) == 0,
    .fill_holes = sc_object_get_param (object, SC_PARAM_FILL_HOLES) != 0,
    .keep_guide = context->keep_guide,
  };
  return (coarse ? sc_cut_run_draft : sc_cut_run) (cutter->cut, &request, context->watch);
}

void
sc_cutter_clear (ScCutter *cutter)
{
  g_clear_pointer (&cutter->cut, sc_cut_free);
  hold (&cutter->held, NULL);
  hold (&cutter->advised, NULL);
  sc_buffer_take (&cutter->opinion, NULL);
  sc_buffer_take (&cutter->logits, NULL);
}
