#include "app/chain/stage-marks.h"

#include "gpu/labels/raster.h"

static void
clear_marked (gpointer data)
{
  ScMarked *marked = data;

  sc_object_unref (marked->object);
  sc_marks_clear (&marked->marks);
  sc_region_unref (marked->claimed);
}

static int
compare_id (const void *id, const void *marked)
{
  return *(const int *) id - ((const ScMarked *) marked)->object->id;
}

const ScMarked *
sc_marks_stage_find (const ScMarksStage *stage, int id)
{
  if (stage->objects == NULL || stage->objects->len == 0)
    return NULL;
  return bsearch (&id, stage->objects->data, stage->objects->len, sizeof (ScMarked), compare_id);
}

gboolean
sc_marked_is_located (const ScMarked *marked)
{
  const ScPrompts *prompts = marked->object->prompts;

  return marked->marks.object != NULL || prompts->mask != NULL || prompts->box.width > 0;
}

ScMarks
sc_marks_repaint (const ScPrompts *prompts, const ScPrompts *painted, ScMarks earlier,
                  ScRect bounds)
{
  if (painted != NULL && sc_marks_equal (painted->imported, prompts->imported))
    {
      ScMarks marks = sc_marks_copy (earlier);

      if (painted->strokes == prompts->strokes
          || sc_marks_paint (&marks, prompts->strokes, painted->strokes, bounds))
        return marks;
      sc_marks_clear (&marks);
    }
  return sc_prompts_paint (prompts, bounds);
}

static ScMarked
mark (ScObject *object, const ScMarked *earlier, ScRect bounds)
{
  if (earlier != NULL && earlier->object == object)
    return (ScMarked){ sc_object_ref (object), sc_marks_copy (earlier->marks), earlier->limit,
                       sc_region_ref (earlier->claimed) };

  ScMarked marked = { sc_object_ref (object),
                      earlier != NULL ? sc_marks_repaint (object->prompts, earlier->object->prompts,
                                                          earlier->marks, bounds)
                                      : sc_prompts_paint (object->prompts, bounds),
                      object->prompts->box };
  ScRegion *stroked = marked.marks.object;
  gboolean leaves_box =
      marked.limit.width > 0 && stroked != NULL
      && !sc_rect_equal (sc_rect_enclose (marked.limit, stroked->bounds), marked.limit);

  /* To the network a box is only a hint, which a stroke beyond it corrects. */
  if (leaves_box && sc_object_wants_advice (object))
    marked.limit = (ScRect){ 0 };

  g_autoptr (ScRegion) inside = leaves_box ? sc_region_new_rect (marked.limit) : NULL;
  marked.claimed = inside != NULL ? sc_region_intersect (stroked, inside) : sc_region_ref (stroked);
  return marked;
}

ScBuffer *
sc_marks_stage_paint (const ScMarksStage *stage, ScMarks marks, ScDevice *device)
{
  const ScLabel coats[] = { { SC_SEED_OBJECT, marks.object },
                            { SC_SEED_BACKGROUND, marks.background } };

  if (stage->seeds != NULL && sc_marks_equal (marks, stage->in_seeds))
    return sc_buffer_ref (stage->seeds);
  return sc_raster_paint (device, stage->bounds.width, stage->bounds.height, coats,
                          G_N_ELEMENTS (coats));
}

static void
paint_brushed (ScMarksStage *stage, const ScDocument *document, ScDevice *device)
{
  const ScMarked *selected = sc_marks_stage_find (stage, document->selected);
  ScPrompts *examples = selected == NULL ? document->search.examples : NULL;
  g_autoptr (ScPrompts) painted = g_steal_pointer (&stage->examples);
  ScMarks marks = selected != NULL ? sc_marks_copy (selected->marks)
                  : examples != NULL
                      ? sc_marks_repaint (examples, painted, stage->in_seeds, stage->bounds)
                      : (ScMarks){ 0 };

  sc_buffer_take (&stage->seeds, selected != NULL || examples != NULL
                                     ? sc_marks_stage_paint (stage, marks, device)
                                     : NULL);
  sc_marks_clear (&stage->in_seeds);
  stage->in_seeds = marks;
  stage->examples = examples != NULL ? sc_prompts_ref (examples) : NULL;
}

void
sc_marks_stage_run (ScMarksStage *stage, const ScDocument *document, ScDevice *device)
{
  GArray *objects = g_array_sized_new (FALSE, FALSE, sizeof (ScMarked), document->objects->len);
  gboolean changed = stage->objects == NULL || stage->objects->len != document->objects->len;

  g_array_set_clear_func (objects, clear_marked);
  stage->bounds = sc_document_bounds (document);
  for (guint i = 0; i < document->objects->len; i++)
    {
      ScObject *object = document->objects->pdata[i];
      const ScMarked *earlier = sc_marks_stage_find (stage, object->id);
      ScMarked marked = mark (object, earlier, stage->bounds);

      changed |= earlier == NULL || !sc_marks_equal (earlier->marks, marked.marks)
                 || !sc_rect_equal (earlier->limit, marked.limit);
      g_array_append_val (objects, marked);
    }
  g_clear_pointer (&stage->objects, g_array_unref);
  stage->objects = objects;
  stage->serial += changed;
  paint_brushed (stage, document, device);
}

void
sc_marks_stage_clear (ScMarksStage *stage)
{
  g_clear_pointer (&stage->objects, g_array_unref);
  sc_buffer_unref (stage->seeds);
  sc_marks_clear (&stage->in_seeds);
  g_clear_pointer (&stage->examples, sc_prompts_unref);
  *stage = (ScMarksStage){ 0 };
}
