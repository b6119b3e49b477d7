#include "app/chain/stage-guide.h"

#include "app/model/advice.h"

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

static gboolean
advise (ScGuideStage *stage, const ScMarked *marked, const ScGuideInputs *inputs,
        const ScStageContext *context)
{
  g_auto (ScInsight) insight = { 0 };
  ScPrompts *prompts = marked->object->prompts;

  if (!get_insight (stage, inputs, context, &insight))
    return stage->problem != NULL || stage->awaits_encoder;

  if (stage->weights != insight.weights)
    {
      g_clear_pointer (&stage->adviser, sc_sam_adviser_free);
      g_clear_pointer (&stage->weights, sc_sam_weights_unref);
      stage->weights = sc_sam_weights_ref (insight.weights);
      stage->adviser = sc_sam_adviser_new (context->device, insight.weights);
    }

  ScQuestion question = { inputs->image->width, inputs->image->height, marked->marks, prompts->box,
                          prompts->candidate };
  g_autofree ScAdvice *advice =
      sc_advice_ask (stage->adviser, insight.embedding, &question, context->watch);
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
sc_guide_stage_forget_image (ScGuideStage *stage)
{
  stage->awaits_encoder = FALSE;
  g_clear_error (&stage->problem);
  g_clear_pointer (&stage->advised, g_hash_table_unref);
}

void
sc_guide_stage_clear (ScGuideStage *stage)
{
  sc_guide_stage_forget_image (stage);
  g_clear_pointer (&stage->adviser, sc_sam_adviser_free);
  g_clear_pointer (&stage->weights, sc_sam_weights_unref);
}
