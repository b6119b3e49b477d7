#include "app/chain/stage-denoise.h"

#include "app/document/auto-params.h"

/* How long a run goes on before it is shown. The CPU needs tens of milliseconds to draw one. */
#define GPU_DRAFT_US (16 * G_TIME_SPAN_MILLISECOND)
#define CPU_DRAFT_US (300 * G_TIME_SPAN_MILLISECOND)
/* As many pixels as the slowest method does while a slider still feels live. */
#define GPU_LIVE_PIXELS 2.2e6
#define CPU_LIVE_PIXELS 1.2e5

static ScStageKey
key_of (const ScDenoiseInputs *inputs)
{
  return sc_stage_key (SC_STAGE_DENOISE, inputs->params,
                       (const ScBuffer *[SC_STAGE_INPUTS]){ inputs->source->planes });
}

gboolean
sc_denoise_stage_is_current (const ScDenoiseStage *stage, const ScDenoiseInputs *inputs)
{
  ScStageKey key = key_of (inputs);

  return sc_stage_key_equal (&key, &stage->made_from);
}

static gboolean
advance (ScSplitDenoiser *denoiser, const ScStageContext *context)
{
  gint64 interval = sc_device_is_cpu (context->device) ? CPU_DRAFT_US : GPU_DRAFT_US;

  return sc_split_denoiser_advance (
      denoiser, context->watch, context->watched ? g_get_monotonic_time () + interval : G_MAXINT64);
}

static gboolean
show_patch (ScDenoiseStage *stage, ScPatcher *patcher, const ScStageContext *context)
{
  do
    {
      if (!advance (&patcher->denoiser, context))
        return FALSE;
      stage->patch = sc_patcher_get_patch (patcher);
      sc_stage_show (context);
    }
  while (!sc_split_denoiser_is_done (&patcher->denoiser));
  return TRUE;
}

/* The middle of the screen comes first and then all of it, each where it is much less than what
 * comes next. */
static gboolean
show_patches (ScDenoiseStage *stage, const ScDenoiseInputs *inputs, const ScDenoisePlan *plan,
              const ScStageContext *context)
{
  ScRect whole = sc_buffer_bounds (inputs->source->planes);
  double pixels = sc_patch_count_pixels ((ScPatchPlace){ whole });
  double live = sc_device_is_cpu (context->device) ? CPU_LIVE_PIXELS : GPU_LIVE_PIXELS;
  ScPatchPlace visible = sc_patch_place (&context->viewport, whole, pixels);
  double on_screen = sc_patch_count_pixels (visible);

  if (on_screen == 0 || pixels <= 1.5 * live)
    return TRUE;
  if (on_screen > 1.5 * live)
    {
      sc_patcher_prepare (&stage->middle, inputs->source, inputs->noise->planes, *plan,
                          sc_patch_place (&context->viewport, whole, live));
      if (!show_patch (stage, &stage->middle, context))
        return FALSE;
    }
  if (2 * on_screen > pixels)
    return TRUE;
  sc_patcher_prepare (&stage->visible, inputs->source, inputs->noise->planes, *plan, visible);
  return show_patch (stage, &stage->visible, context);
}

static gboolean
denoise (ScDenoiseStage *stage, const ScDenoiseInputs *inputs, const ScStageContext *context)
{
  ScDenoisePlan plan = { inputs->noise->count };

  for (int i = 0; i < plan.count; i++)
    plan.settings[i] = sc_params_denoise_settings (inputs->params, &inputs->noise->noise[i]);
  sc_split_denoiser_prepare (&stage->denoiser, inputs->noise->planes, &plan);
  if (!sc_split_denoiser_is_done (&stage->denoiser)
      && !show_patches (stage, inputs, &plan, context))
    return FALSE;

  for (;;)
    {
      if (!advance (&stage->denoiser, context))
        return FALSE;
      sc_buffer_take (&stage->image, sc_buffer_ref (stage->denoiser.image));
      if (sc_split_denoiser_is_done (&stage->denoiser))
        return TRUE;
      sc_stage_show (context);
    }
}

gboolean
sc_denoise_stage_run (ScDenoiseStage *stage, const ScDenoiseInputs *inputs,
                      const ScStageContext *context)
{
  gboolean done = TRUE;

  if (sc_denoise_stage_is_current (stage, inputs))
    return TRUE;

  if (sc_params_stage_is_on (inputs->params, SC_STAGE_DENOISE))
    done = denoise (stage, inputs, context);
  else
    sc_buffer_take (&stage->image, sc_buffer_ref (inputs->source->planes));
  stage->patch = (ScPatch){ 0 };
  stage->made_from = done ? key_of (inputs) : (ScStageKey){ 0 };
  return done;
}

void
sc_denoise_stage_clear (ScDenoiseStage *stage)
{
  sc_buffer_unref (stage->image);
  sc_split_denoiser_clear (&stage->denoiser);
  sc_patcher_clear (&stage->middle);
  sc_patcher_clear (&stage->visible);
  *stage = (ScDenoiseStage){ 0 };
}
