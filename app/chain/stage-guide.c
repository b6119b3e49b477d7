#include "app/chain/stage-guide.h"

#include "app/model/dialogue.h"

static gboolean
wants_advice (const ScMarked *marked)
{
  return sc_object_wants_advice (marked->object) && sc_marked_is_located (marked);
}

ScPrompts *
sc_guide_stage_get_advised (const ScGuideStage *stage, int id)
{
  return stage->advised != NULL ? g_hash_table_lookup (stage->advised, GINT_TO_POINTER (id)) : NULL;
}

/* Returns FALSE if there is none to be had, which only a cancellation leaves unexplained. */
static gboolean
get_insight (ScGuideStage *stage, const ScGuideInputs *inputs, const ScStageContext *context,
             ScInsight *insight)
{
  if (stage->problem != NULL || stage->awaits_encoder)
    return FALSE;
  if (!context->watched && !sc_embedder_wait (inputs->embedder, context->watch))
    return FALSE;
  if (sc_embedder_peek (inputs->embedder, inputs->image, insight, &stage->problem))
    return TRUE;

  stage->awaits_encoder = stage->problem == NULL;
  if (stage->problem != NULL && stage->problem->domain == SC_DEVICE_ERROR)
    sc_device_fail (context->device, stage->problem->code, "%s", stage->problem->message);
  return FALSE;
}

static const ScPrompts *
find_start (ScGuideStage *stage, const ScObject *object)
{
  ScPrompts *latest = sc_guide_stage_get_advised (stage, object->id);

  if (sc_dialogue_resumes_from (object->prompts, latest))
    {
      g_clear_pointer (&stage->start, sc_prompts_unref);
      stage->start = sc_prompts_ref (latest);
    }
  return sc_dialogue_resumes_from (object->prompts, stage->start) ? stage->start : NULL;
}

static gboolean
advise (ScGuideStage *stage, const ScMarked *marked, const ScGuideInputs *inputs,
        const ScStageContext *context)
{
  g_auto (ScInsight) insight = { 0 };
  ScPrompts *prompts = marked->object->prompts;

  if (!get_insight (stage, inputs, context, &insight))
    return stage->problem != NULL || stage->awaits_encoder;

  ScDialogue dialogue = { prompts,
                          marked->marks,
                          { 0, 0, inputs->image->width, inputs->image->height },
                          find_start (stage, marked->object) };
  g_autoptr (GError) error = NULL;
  g_autofree ScAdvice *advice = sc_dialogue_advise (&dialogue, &insight, context->watch, &error);
  if (error != NULL)
    sc_device_fail (context->device, error->code, "%s", error->message);
  if (advice != NULL)
    sc_prompts_keep_advice (prompts, advice);
  return advice != NULL;
}

gboolean
sc_guide_stage_run (ScGuideStage *stage, const ScGuideInputs *inputs, const ScStageContext *context)
{
  g_autoptr (GHashTable) advised =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) sc_prompts_unref);

  stage->awaits_encoder = FALSE;
  g_clear_error (&stage->problem);
  for (guint i = 0; i < inputs->marks->objects->len; i++)
    {
      const ScMarked *marked = sc_marks_stage_at (inputs->marks, i);
      ScPrompts *prompts = marked->object->prompts,
                *earlier = sc_guide_stage_get_advised (stage, marked->object->id);

      if (!wants_advice (marked))
        continue;
      if (sc_prompts_get_advice (prompts) == NULL && context->keep_guide
          && marked->object->id == inputs->selected && earlier != NULL)
        prompts = earlier;
      if (sc_prompts_get_advice (prompts) == NULL && !advise (stage, marked, inputs, context))
        return FALSE;
      if (sc_prompts_get_advice (prompts) != NULL)
        g_hash_table_insert (advised, GINT_TO_POINTER (marked->object->id),
                             sc_prompts_ref (prompts));
    }
  g_clear_pointer (&stage->advised, g_hash_table_unref);
  stage->advised = g_steal_pointer (&advised);
  return !sc_device_failed (context->device);
}

void
sc_guide_stage_clear (ScGuideStage *stage)
{
  g_clear_pointer (&stage->start, sc_prompts_unref);
  stage->awaits_encoder = FALSE;
  g_clear_error (&stage->problem);
  g_clear_pointer (&stage->advised, g_hash_table_unref);
}
