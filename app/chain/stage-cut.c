#include "app/chain/stage-cut.h"

#include "gpu/labels/claims.h"
#include "gpu/labels/raster.h"

/* A large image whose draft takes longer gets a reduced one. */
#define FULL_SKETCH_US (25 * G_TIME_SPAN_MILLISECOND)
#define FEWEST_TIMES_REDUCED 3

typedef struct
{
  ScRegion *region;
  GBytes *pull; /* NULL for a mask that is taken as it is */
  gint64 energy;
} Solution;

typedef struct
{
  /* What it is made from. */
  ScObject *object;
  gboolean advised, is_lone_mask;
  guint image_serial;

  Solution alone;
  ScRegion *intrusion;  /* the other objects' strokes in `alone`; may be NULL */
  Solution yielded;     /* with those as background */
  guint strokes_serial; /* of the marks that `intrusion` is from; 0 until then */
} ObjectCut;

static void
clear_solution (Solution *solution)
{
  sc_region_unref (solution->region);
  g_bytes_unref (solution->pull);
  *solution = (Solution){ 0 };
}

static void
free_object_cut (gpointer data)
{
  ObjectCut *cut = data;

  sc_object_unref (cut->object);
  clear_solution (&cut->alone);
  sc_region_unref (cut->intrusion);
  clear_solution (&cut->yielded);
  g_free (cut);
}

static ObjectCut *
find_cut (const ScCutStage *stage, int id)
{
  return stage->cuts != NULL ? g_hash_table_lookup (stage->cuts, GINT_TO_POINTER (id)) : NULL;
}

static ScCutOrder
order_for (const ScCutInputs *inputs, const ScMarked *marked, ScRegion *intrusion)
{
  return (ScCutOrder){ inputs->source,
                       inputs->image,
                       inputs->marks,
                       marked,
                       sc_guide_stage_get_advised (inputs->guide, marked->object->id),
                       intrusion };
}

/* That is solved even if nothing contradicts it, since its energy is reported. */
static gboolean
is_lone_mask (const ScCutInputs *inputs, const ScObject *object)
{
  return inputs->marks->objects->len == 1 && object->prompts->mask != NULL && !object->found;
}

static gboolean
is_current (const ScCutStage *stage, const ScCutInputs *inputs, const ScObject *object)
{
  const ObjectCut *cut = find_cut (stage, object->id);

  return cut != NULL && cut->image_serial == inputs->image->serial
         && cut->object->prompts == object->prompts
         && cut->is_lone_mask == is_lone_mask (inputs, object)
         && sc_object_params_equal (&cut->object->params, &object->params)
         && cut->advised == (sc_guide_stage_get_advised (inputs->guide, object->id) != NULL);
}

/* A mask that nothing contradicts is its own cut. */
static gboolean
is_settled_by_mask (const ScCutOrder *order)
{
  const ScObject *object = order->marked->object;
  const ScPrompts *prompts = object->prompts;

  if (prompts->mask == NULL || prompts->undecided != NULL || prompts->box.width > 0
      || sc_object_get_param (object, SC_PARAM_FILL_HOLES) != 0
      || sc_image_has_holes_in (order->source->image, prompts->mask))
    return FALSE;

  g_autoptr (ScRegion) added = sc_region_subtract (order->marked->marks.object, prompts->mask);
  g_autoptr (ScRegion) removed =
      sc_region_intersect (order->marked->marks.background, prompts->mask);
  return added == NULL && removed == NULL;
}

/* Takes over `mask`, and leaves the last draft if that is NULL. */
static gboolean
store_draft (ScCutStage *stage, ScBuffer *mask, gboolean is_exact)
{
  if (mask == NULL)
    return FALSE;
  sc_buffer_take (&stage->draft, mask);
  stage->draft_is_exact = is_exact;
  return TRUE;
}

gboolean
sc_cut_stage_can_sketch (const ScCutStage *stage, const ScCutInputs *inputs)
{
  const ScMarked *selected = sc_marks_stage_find (inputs->marks, inputs->selected);

  return selected != NULL && sc_marked_is_located (selected)
         && !is_current (stage, inputs, selected->object);
}

typedef struct
{
  const ScWatch *watch;
  gint64 end;
} Deadline;

static gboolean
proceed_until (double fraction, gpointer data)
{
  const Deadline *deadline = data;

  return g_get_monotonic_time () < deadline->end && sc_watch_proceed (deadline->watch, fraction);
}

/* The flow found by then stays, so the next dab goes on from it. */
static ScBuffer *
cut_in_time (ScCutStage *stage, const ScCutOrder *order, const ScStageContext *context)
{
  ScWatch watch = { proceed_until,
                    &(Deadline){ context->watch, g_get_monotonic_time () + FULL_SKETCH_US } };
  ScStageContext hurried = *context;

  hurried.watch = &watch;
  return sc_cutter_run (&stage->cutter, order, FALSE, &hurried);
}

gboolean
sc_cut_stage_sketch (ScCutStage *stage, const ScCutInputs *inputs, const ScStageContext *context)
{
  const ObjectCut *earlier = find_cut (stage, inputs->selected);
  ScCutOrder order = order_for (inputs, sc_marks_stage_find (inputs->marks, inputs->selected),
                                earlier != NULL ? earlier->intrusion : NULL);
  gboolean is_large =
      sc_coarse_reduction (inputs->image->width, inputs->image->height) > FEWEST_TIMES_REDUCED;
  ScBuffer *mask = is_large && !context->is_slow ? cut_in_time (stage, &order, context) : NULL;

  if (mask == NULL && !sc_device_failed (context->device))
    mask = sc_cutter_run (&stage->cutter, &order, is_large || context->is_slow, context);
  return store_draft (stage, mask, FALSE);
}

static gboolean
solve (ScCutStage *stage, const ScCutOrder *order, gboolean shows, const ScStageContext *context,
       Solution *solution)
{
  g_autoptr (ScBuffer) mask = sc_watch_proceed (context->watch, 0)
                                  ? sc_cutter_run (&stage->cutter, order, FALSE, context)
                                  : NULL;

  if (mask == NULL)
    return FALSE;
  stage->solves++;
  if (shows)
    {
      store_draft (stage, sc_buffer_ref (mask), order->marks->objects->len == 1);
      sc_stage_show (context);
    }

  const ScGraph *graph = sc_cut_get_graph (stage->cutter.cut);
  g_autoptr (ScBuffer) pull =
      sc_graph_pool_pull (graph, MIN (mask->width, SC_PULL_SIDE), MIN (mask->height, SC_PULL_SIDE));
  void *host_pull = sc_buffer_download (pull);
  if (host_pull == NULL)
    return FALSE;
  *solution = (Solution){ sc_raster_trace (context->device, mask),
                          g_bytes_new_take (host_pull, pull->size), graph->energy };
  return TRUE;
}

static gboolean
cut_alone (ScCutStage *stage, const ScCutInputs *inputs, const ScMarked *marked,
           const ScStageContext *context)
{
  ScObject *object = marked->object;
  const ObjectCut *earlier = find_cut (stage, object->id);
  ScCutOrder order = order_for (inputs, marked, NULL);
  ObjectCut cut = { object, order.advised != NULL, is_lone_mask (inputs, object),
                    inputs->image->serial };
  /* Where it had to yield before, its own cut would only flash up. */
  gboolean shows = context->watched && object->id == inputs->selected
                   && (earlier == NULL || earlier->intrusion == NULL);

  if (!sc_marked_is_located (marked) || is_current (stage, inputs, object))
    return TRUE;

  if (!cut.is_lone_mask && is_settled_by_mask (&order))
    cut.alone.region = sc_region_ref (object->prompts->mask);
  else
    {
      if (context->is_slow && object->id == inputs->selected)
        {
          if (!sc_cut_stage_sketch (stage, inputs, context))
            return FALSE;
          sc_stage_show (context);
        }
      if (!solve (stage, &order, shows, context, &cut.alone))
        return FALSE;
    }
  sc_object_ref (object);
  g_hash_table_insert (stage->cuts, GINT_TO_POINTER (object->id), g_memdup2 (&cut, sizeof cut));
  stage->labels_are_stale = TRUE;
  return TRUE;
}

static void
gather_strokes (ScCutStage *stage, const ScMarksStage *marks)
{
  if (stage->strokes_serial == marks->serial)
    return;

  GArray *spans = sc_spans_new ();
  for (guint i = 0; marks->objects->len > 1 && i < marks->objects->len; i++)
    sc_spans_add_region (spans, sc_marks_stage_at (marks, i)->claimed);
  sc_region_take (&stage->strokes, sc_region_new (spans));
  stage->strokes_serial = marks->serial;
}

static ScRegion *
find_intrusion (const ScCutStage *stage, const ScMarked *marked, const ScRegion *region)
{
  g_autoptr (ScRegion) stroked = sc_region_intersect (region, stage->strokes);

  return sc_region_subtract (stroked, marked->claimed);
}

static gboolean
yield (ScCutStage *stage, const ScCutInputs *inputs, const ScMarked *marked,
       const ScStageContext *context)
{
  ObjectCut *cut = find_cut (stage, marked->object->id);

  if (cut == NULL || cut->strokes_serial == stage->strokes_serial)
    return TRUE;

  g_autoptr (ScRegion) intrusion = find_intrusion (stage, marked, cut->alone.region);
  if (!sc_region_equal (intrusion, cut->intrusion))
    {
      ScCutOrder order = order_for (inputs, marked, intrusion);
      Solution yielded = { 0 };

      if (intrusion != NULL && !solve (stage, &order, FALSE, context, &yielded))
        return FALSE;
      clear_solution (&cut->yielded);
      cut->yielded = yielded;
      sc_region_take (&cut->intrusion, g_steal_pointer (&intrusion));
      stage->labels_are_stale = TRUE;
    }
  /* What it claims also depends on the strokes that only its second cut reaches. */
  stage->labels_are_stale |= cut->intrusion != NULL;
  cut->strokes_serial = stage->strokes_serial;
  return TRUE;
}

static ScClaim
claim_of (const ScCutStage *stage, const ScMarked *marked, const ObjectCut *cut)
{
  if (cut->intrusion == NULL)
    return (ScClaim){ marked->object->id, sc_region_ref (cut->alone.region), cut->alone.pull };

  g_autoptr (ScRegion) foreign = find_intrusion (stage, marked, cut->yielded.region);
  return (ScClaim){ marked->object->id, sc_region_subtract (cut->yielded.region, foreign),
                    cut->yielded.pull };
}

static void
settle (ScCutStage *stage, const ScCutInputs *inputs)
{
  g_autofree ScClaim *claims = g_new (ScClaim, inputs->marks->objects->len);
  int count = 0;

  stage->energy = 0;
  for (guint i = 0; i < inputs->marks->objects->len; i++)
    {
      const ScMarked *marked = sc_marks_stage_at (inputs->marks, i);
      const ObjectCut *cut = find_cut (stage, marked->object->id);

      if (cut == NULL)
        continue;
      claims[count++] = claim_of (stage, marked, cut);
      stage->energy += cut->intrusion != NULL ? cut->yielded.energy : cut->alone.energy;
    }

  g_clear_pointer (&stage->labels, sc_labels_unref);
  if (count > 0)
    stage->labels = sc_claims_settle (claims, count, inputs->image->width, inputs->image->height);
  for (int i = 0; i < count; i++)
    sc_region_unref (claims[i].region);
  stage->labels_are_stale = FALSE;
}

static void
forget_the_gone (ScCutStage *stage, const ScMarksStage *marks)
{
  GHashTableIter iter;
  gpointer id = NULL;

  for (g_hash_table_iter_init (&iter, stage->cuts); g_hash_table_iter_next (&iter, &id, NULL);)
    {
      const ScMarked *marked = sc_marks_stage_find (marks, GPOINTER_TO_INT (id));

      if (marked != NULL && sc_marked_is_located (marked))
        continue;
      if (stage->cutter.cut != NULL)
        sc_cut_forget_object (stage->cutter.cut, GPOINTER_TO_INT (id));
      g_hash_table_iter_remove (&iter);
      stage->labels_are_stale = TRUE;
    }
}

gboolean
sc_cut_stage_run (ScCutStage *stage, const ScCutInputs *inputs, const ScStageContext *context)
{
  const ScMarksStage *marks = inputs->marks;
  const ScMarked *selected = sc_marks_stage_find (marks, inputs->selected);

  if (stage->cuts == NULL)
    stage->cuts = g_hash_table_new_full (NULL, NULL, NULL, free_object_cut);
  forget_the_gone (stage, marks);
  gather_strokes (stage, marks);

  /* The selected object comes first: the user is waiting for it, and its graph is warm. */
  if (selected != NULL
      && !(cut_alone (stage, inputs, selected, context)
           && yield (stage, inputs, selected, context)))
    return FALSE;
  for (guint i = 0; i < marks->objects->len; i++)
    if (!cut_alone (stage, inputs, sc_marks_stage_at (marks, i), context)
        || !yield (stage, inputs, sc_marks_stage_at (marks, i), context))
      return FALSE;

  if (stage->labels_are_stale)
    settle (stage, inputs);
  sc_buffer_take (&stage->draft, NULL);
  return !sc_device_failed (context->device);
}

void
sc_cut_stage_drop_graph (ScCutStage *stage)
{
  if (stage->cutter.cut != NULL)
    sc_cut_drop_graph (stage->cutter.cut);
}

void
sc_cut_stage_drop_weights (ScCutStage *stage)
{
  if (stage->cutter.cut != NULL)
    sc_cut_drop_weights (stage->cutter.cut);
}

void
sc_cut_stage_clear (ScCutStage *stage)
{
  g_clear_pointer (&stage->labels, sc_labels_unref);
  sc_buffer_unref (stage->draft);
  sc_cutter_clear (&stage->cutter);
  g_clear_pointer (&stage->cuts, g_hash_table_unref);
  sc_region_unref (stage->strokes);
  *stage = (ScCutStage){ 0 };
}
