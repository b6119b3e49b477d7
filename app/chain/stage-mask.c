#include "app/chain/stage-mask.h"

#include "gpu/cut/box.h"
#include "gpu/labels/raster.h"

static ScBuffer *
fix_one (const ScMarksStage *marks, const ScMarked *marked, ScDevice *device)
{
  g_autoptr (ScBuffer) seeds = sc_marks_stage_paint (marks, marked->marks, device);

  return marked->limit.width > 0 ? sc_box_seeds (seeds, marked->limit, NULL)
                                 : g_steal_pointer (&seeds);
}

/* One object's background strokes say nothing about the others' edges. */
static ScBuffer *
fix_all (const ScMarksStage *marks, const ScLabels *labels, ScDevice *device)
{
  GArray *object_spans = sc_spans_new (), *background_spans = sc_spans_new (),
         *covered_spans = sc_spans_new ();

  for (guint i = 0; i < marks->objects->len; i++)
    {
      sc_spans_add_region (object_spans, sc_marks_stage_at (marks, i)->claimed);
      sc_spans_add_region (background_spans, sc_marks_stage_at (marks, i)->marks.background);
    }

  g_auto (ScMarks) all = { sc_region_new (object_spans), sc_region_new (background_spans) };
  for (guint i = 0; i < labels->items->len; i++)
    {
      g_autoptr (ScRegion) part =
          sc_region_intersect (sc_labels_at (labels, i)->region, all.background);

      sc_spans_add_region (covered_spans, part);
    }
  sc_spans_add_region (covered_spans, all.object);

  g_autoptr (ScRegion) covered = sc_region_new (covered_spans);
  sc_region_take (&all.background, sc_region_subtract (all.background, covered));
  return sc_marks_stage_paint (marks, all, device);
}

void
sc_mask_stage_run (ScMaskStage *stage, const ScMaskInputs *inputs, ScDevice *device)
{
  ScLabels *labels = inputs->labels;

  if (stage->labels == labels && stage->marks_serial == inputs->marks->serial
      && stage->object == inputs->object)
    return;

  sc_mask_stage_clear (stage);
  if (labels == NULL)
    return;

  const ScMarked *only = sc_marks_stage_find (
      inputs->marks, inputs->object == 0 && labels->items->len == 1 ? sc_labels_at (labels, 0)->id
                                                                    : inputs->object);
  *stage = (ScMaskStage){
    sc_raster_paint_mask (device, labels, inputs->object),
    only != NULL ? fix_one (inputs->marks, only, device) : fix_all (inputs->marks, labels, device),
    sc_labels_ref (labels),
    inputs->marks->serial,
    inputs->object,
  };
}

void
sc_mask_stage_clear (ScMaskStage *stage)
{
  sc_buffer_unref (stage->mask);
  sc_buffer_unref (stage->fixed);
  g_clear_pointer (&stage->labels, sc_labels_unref);
  *stage = (ScMaskStage){ 0 };
}
