#include "app/chain/stage-denoise.h"

#include "app/document/auto-params.h"

/* How long a run goes on before it is shown. The CPU needs tens of milliseconds to draw one. */
#define GPU_DRAFT_US (16 * G_TIME_SPAN_MILLISECOND)
#define CPU_DRAFT_US (300 * G_TIME_SPAN_MILLISECOND)
#define LARGEST_PATCH_PIXELS 2500000
/* Keeps the effect of the patch's own border off the screen. */
#define PATCH_MARGIN 24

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

/* Denoises what is on screen on its own, if that is much less than the image. */
static gboolean
show_patch (ScDenoiseStage *stage, const ScSourceStage *source, const ScDenoiseSettings *settings,
            const ScStageContext *context)
{
  ScRect visible = context->visible, whole = sc_buffer_bounds (source->planes);
  ScRect area = sc_rect_intersect (
      whole, (ScRect){ visible.x - PATCH_MARGIN, visible.y - PATCH_MARGIN,
                       visible.width + 2 * PATCH_MARGIN, visible.height + 2 * PATCH_MARGIN });
  gint64 pixels = (gint64) area.width * area.height;
  if (visible.width == 0 || pixels == 0 || pixels > LARGEST_PATCH_PIXELS
      || 2 * pixels > (gint64) whole.width * whole.height || source->alpha != NULL)
    return TRUE;

  g_autoptr (ScBuffer) part = sc_pixels_shrink (source->planes, area, area.width, area.height);
  g_autoptr (ScDenoiser) denoiser = sc_denoiser_new ();
  sc_denoiser_prepare (denoiser, part, NULL, settings);
  while (!sc_denoiser_is_done (denoiser))
    {
      if (!sc_denoiser_advance (denoiser, context->watch, g_get_monotonic_time () + CPU_DRAFT_US))
        return FALSE;
      sc_buffer_take (&stage->patch, sc_buffer_ref (sc_denoiser_get_image (denoiser)));
      stage->patch_area = area;
      sc_stage_show (context);
    }
  return TRUE;
}

static gboolean
denoise (ScDenoiseStage *stage, const ScDenoiseInputs *inputs, const ScStageContext *context)
{
  const ScSourceStage *source = inputs->source;
  ScDenoiseSettings settings = sc_params_denoise_settings (inputs->params, &source->noise);
  gint64 interval = sc_device_is_cpu (context->device) ? CPU_DRAFT_US : GPU_DRAFT_US;

  if (stage->denoiser == NULL)
    stage->denoiser = sc_denoiser_new ();
  sc_denoiser_prepare (stage->denoiser, source->planes, source->alpha, &settings);
  if (!sc_denoiser_is_done (stage->denoiser) && context->is_slow
      && !show_patch (stage, source, &settings, context))
    return FALSE;

  for (;;)
    {
      if (!sc_denoiser_advance (stage->denoiser, context->watch,
                                context->watched ? g_get_monotonic_time () + interval : G_MAXINT64))
        return FALSE;
      sc_buffer_take (&stage->image, sc_buffer_ref (sc_denoiser_get_image (stage->denoiser)));
      if (sc_denoiser_is_done (stage->denoiser))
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
  sc_buffer_take (&stage->patch, NULL);
  stage->made_from = done ? key_of (inputs) : (ScStageKey){ 0 };
  return done;
}

void
sc_denoise_stage_clear (ScDenoiseStage *stage)
{
  sc_buffer_unref (stage->image);
  sc_buffer_unref (stage->patch);
  g_clear_pointer (&stage->denoiser, sc_denoiser_free);
  *stage = (ScDenoiseStage){ 0 };
}
