#include "app/chain/stage-noise.h"

#include "gpu/noise/hot-pixels.h"

static ScBuffer *
mend (const ScSourceStage *source, gboolean removes_hot_pixels)
{
  g_autoptr (ScBuffer) filled = source->alpha != NULL
                                    ? sc_pixels_fill_hidden (source->planes, source->alpha)
                                    : sc_buffer_ref (source->planes);

  return removes_hot_pixels ? sc_hot_pixels_remove (filled) : g_steal_pointer (&filled);
}

void
sc_noise_stage_run (ScNoiseStage *stage, const ScSourceStage *source, const ScParams *params,
                    const ScStageContext *context)
{
  gboolean removes_hot_pixels = sc_params_remove_hot_pixels (params);
  gboolean is_new = stage->planes == NULL || stage->lacks_hot_pixels != removes_hot_pixels;
  gboolean needs_profile =
      context->watched
      || sc_denoise_spec ((ScDenoiseMethod) params->value[SC_PARAM_METHOD])->needs_profile;

  if (!is_new && (stage->has_profile || !needs_profile))
    return;
  if (is_new)
    sc_buffer_take (&stage->planes, mend (source, removes_hot_pixels));
  stage->count = sc_image_shows_measurements (source->image) ? stage->planes->channels : 1;
  stage->lacks_hot_pixels = removes_hot_pixels;
  stage->has_profile = needs_profile;
  for (int i = 0; i < stage->count; i++)
    {
      g_autoptr (ScBuffer) part =
          stage->count == 1 ? sc_buffer_ref (stage->planes) : sc_planes_pick (stage->planes, i);

      stage->noise[i] = sc_noise_estimate (part, source->alpha);
      if (needs_profile)
        stage->noise[i].profile = sc_noise_measure_profile (part, source->alpha);
    }
}

void
sc_noise_stage_clear (ScNoiseStage *stage)
{
  sc_buffer_unref (stage->planes);
  *stage = (ScNoiseStage){ 0 };
}
