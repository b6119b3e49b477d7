#include "app/chain/pipeline-private.h"
#include "app/document/auto-params.h"

/* How long a run goes on before it is shown. The CPU needs tens of milliseconds to draw one. */
#define GPU_DRAFT_US (16 * G_TIME_SPAN_MILLISECOND)
#define CPU_DRAFT_US (300 * G_TIME_SPAN_MILLISECOND)
#define LARGEST_PATCH_PIXELS 2500000
/* Keeps the effect of the patch's own border off the screen. */
#define PATCH_MARGIN 24

static void
store (ScPipeline *pipeline, ScBuffer *denoised)
{
  ScScene *scene = &pipeline->state.scene;

  if (scene->denoised != denoised)
    sc_buffer_take (&scene->denoised, sc_buffer_ref (denoised));
}

static void
show_draft (ScPipeline *pipeline)
{
  sc_buffer_take (&pipeline->edge.colors, NULL);
  pipeline->keys[SC_STAGE_EDGE].valid = FALSE;
  sc_stage_colors_sketch (pipeline);
  sc_pipeline_show_draft (pipeline);
}

/* Denoises what is on screen on its own, if that is much less than the image. */
static gboolean
show_patch (ScPipeline *pipeline, const ScDenoiseSettings *settings)
{
  ScScene *scene = &pipeline->state.scene;
  ScRect visible = pipeline->audience->visible;
  ScRect area = sc_rect_intersect (sc_buffer_bounds (scene->source),
                                   (ScRect){ visible.x - PATCH_MARGIN, visible.y - PATCH_MARGIN,
                                             visible.width + 2 * PATCH_MARGIN,
                                             visible.height + 2 * PATCH_MARGIN });
  gint64 pixels = (gint64) area.width * area.height;
  if (visible.width == 0 || pixels == 0 || pixels > LARGEST_PATCH_PIXELS
      || 2 * pixels > (gint64) scene->source->width * scene->source->height || scene->alpha != NULL)
    return TRUE;

  g_autoptr (ScBuffer) part = sc_pixels_shrink (scene->source, area, area.width, area.height);
  g_autoptr (ScDenoiser) denoiser = sc_denoiser_new ();
  sc_denoiser_prepare (denoiser, part, NULL, settings);
  while (!sc_denoiser_is_done (denoiser))
    {
      if (!sc_denoiser_advance (denoiser, sc_pipeline_watch (pipeline),
                                g_get_monotonic_time () + CPU_DRAFT_US))
        return FALSE;
      sc_buffer_take (&scene->patch, sc_buffer_ref (sc_denoiser_get_image (denoiser)));
      scene->patch_area = area;
      show_draft (pipeline);
    }
  return TRUE;
}

static gboolean
denoise (ScPipeline *pipeline)
{
  ScResult *state = &pipeline->state;
  ScDenoiseSettings settings = sc_params_denoise_settings (&state->params, &state->noise);
  gint64 interval = sc_device_is_cpu (pipeline->device) ? CPU_DRAFT_US : GPU_DRAFT_US;

  sc_denoiser_prepare (pipeline->denoiser, state->scene.source, state->scene.alpha, &settings);
  if (!sc_denoiser_is_done (pipeline->denoiser))
    sc_cut_drop_graph (pipeline->cut);
  if (!sc_denoiser_is_done (pipeline->denoiser) && sc_pipeline_wants_drafts (pipeline)
      && !show_patch (pipeline, &settings))
    return FALSE;

  for (;;)
    {
      if (!sc_denoiser_advance (pipeline->denoiser, sc_pipeline_watch (pipeline),
                                pipeline->audience != NULL ? g_get_monotonic_time () + interval
                                                           : G_MAXINT64))
        return FALSE;
      store (pipeline, sc_denoiser_get_image (pipeline->denoiser));
      if (sc_denoiser_is_done (pipeline->denoiser))
        return TRUE;
      show_draft (pipeline);
    }
}

gboolean
sc_stage_denoise_run (ScPipeline *pipeline)
{
  ScResult *state = &pipeline->state;
  if (!sc_pipeline_needs_run (pipeline, SC_STAGE_DENOISE,
                              (const ScBuffer *[SC_STAGE_INPUTS]){ state->scene.source }))
    return TRUE;

  guint before = state->scene.denoised->serial;
  gboolean done = TRUE;
  if (sc_params_stage_is_on (&state->params, SC_STAGE_DENOISE))
    done = denoise (pipeline);
  else
    store (pipeline, state->scene.source);
  sc_buffer_take (&state->scene.patch, NULL);
  if (!done)
    return FALSE;

  sc_pipeline_keep_output (pipeline, SC_STAGE_DENOISE);
  /* A new image means a new graph, which is worth a frame first. */
  if (pipeline->audience != NULL && pipeline->hard_cut != NULL
      && state->scene.denoised->serial != before)
    show_draft (pipeline);
  return TRUE;
}
