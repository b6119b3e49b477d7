#include "config.h"

#include <gio/gio.h>

#include "app/chain/pipeline-private.h"
#include "app/document/auto-params.h"
#include "app/formats/image/profile.h"

/* Up to here the CPU's exact result comes about as soon as a draft would. */
#define DRAFT_FROM_PIXELS 400000

static gboolean (*const run_stage[SC_N_STAGES]) (ScPipeline *pipeline) = {
  [SC_STAGE_DENOISE] = sc_stage_denoise_run,
  [SC_STAGE_CUT] = sc_stage_cut_run,
  [SC_STAGE_EDGE] = sc_stage_edge_run,
  [SC_STAGE_COLORS] = sc_stage_colors_run,
};

ScPipeline *
sc_pipeline_new (ScDevice *device)
{
  ScPipeline *pipeline = g_new0 (ScPipeline, 1);

  pipeline->device = sc_device_ref (device);
  return pipeline;
}

static void
forget_image (ScPipeline *pipeline)
{
  sc_result_clear (&pipeline->state);
  sc_buffer_take (&pipeline->to_lab, NULL);
  sc_seed_plane_clear (&pipeline->seeds);
  g_bytes_unref (pipeline->host_to_lab);
  g_bytes_unref (pipeline->host_to_display);
  g_clear_pointer (&pipeline->denoiser, sc_denoiser_free);
  g_clear_pointer (&pipeline->cut, sc_cut_free);
  g_clear_pointer (&pipeline->quantizer, sc_quantizer_free);
  sc_buffer_unref (pipeline->hard_cut);
  sc_edge_clear (&pipeline->edge);
  sc_painting_clear (&pipeline->painting);
  for (ScStage stage = 0; stage < SC_N_STAGES; stage++)
    g_clear_pointer (&pipeline->keys[stage].document, sc_document_unref);
  *pipeline = (ScPipeline){ .device = pipeline->device };
}

void
sc_pipeline_free (ScPipeline *pipeline)
{
  forget_image (pipeline);
  sc_device_unref (pipeline->device);
  g_free (pipeline);
}

static ScBuffer *
upload_lattice (ScDevice *device, GBytes *lattice)
{
  return lattice != NULL ? sc_buffer_new_from_host (
             device, SC_LATTICE_NODES, 1, 1, SC_ELEMENT (ScColor), g_bytes_get_data (lattice, NULL))
                         : NULL;
}

static void
load_image (ScPipeline *pipeline, const ScImage *image)
{
  ScScene *scene = &pipeline->state.scene;
  gboolean same_size = scene->source != NULL && scene->source->width == image->width
                       && scene->source->height == image->height;

  forget_image (pipeline);
  if (!same_size)
    sc_device_trim (pipeline->device);

  scene->source = sc_pixels_unpack (pipeline->device, image->width, image->height, &image->format,
                                    g_bytes_get_data (image->samples, NULL), &scene->alpha);
  scene->denoised = sc_buffer_ref (scene->source);
  pipeline->host_to_display = sc_profile_lattice (image->profile, SC_PROFILE_TO_SRGB);
  pipeline->host_to_lab = sc_profile_lattice (image->profile, SC_PROFILE_TO_LAB);
  scene->to_display = upload_lattice (pipeline->device, pipeline->host_to_display);
  pipeline->to_lab = upload_lattice (pipeline->device, pipeline->host_to_lab);
  pipeline->denoiser = sc_denoiser_new ();
  pipeline->cut = sc_cut_new ();
  pipeline->quantizer = sc_quantizer_new ();
}

gboolean
sc_pipeline_needs_run (ScPipeline *pipeline, ScStage stage,
                       const ScBuffer *const inputs[SC_STAGE_INPUTS])
{
  ScStageKey *key = &pipeline->keys[stage];
  key->valid =
      key->valid && sc_document_stage_equal (key->document, pipeline->state.document, stage);
  g_clear_pointer (&key->document, sc_document_unref);
  key->document = sc_document_ref (pipeline->state.document);
  for (int i = 0; i < SC_STAGE_INPUTS; i++)
    {
      guint serial = sc_buffer_serial (inputs[i]);
      key->valid = key->valid && key->inputs[i] == serial;
      key->inputs[i] = serial;
    }
  return !key->valid;
}

void
sc_pipeline_keep_output (ScPipeline *pipeline, ScStage stage)
{
  pipeline->keys[stage].valid = TRUE;
}

const ScWatch *
sc_pipeline_watch (const ScPipeline *pipeline)
{
  return pipeline->audience != NULL ? &pipeline->audience->watch : NULL;
}

gboolean
sc_pipeline_wants_drafts (const ScPipeline *pipeline)
{
  const ScBuffer *source = pipeline->state.scene.source;

  return pipeline->audience != NULL && sc_device_is_cpu (pipeline->device)
         && (gint64) source->width * source->height > DRAFT_FROM_PIXELS;
}

ScBuffer *
sc_pipeline_palette_input (const ScPipeline *pipeline)
{
  return pipeline->edge.colors != NULL ? pipeline->edge.colors : pipeline->state.scene.denoised;
}

static ScResult *
share_state (ScPipeline *pipeline)
{
  ScResult result = pipeline->state;

  result.scene.picture = sc_pipeline_palette_input (pipeline);
  result.scene.mask = pipeline->edge.mask;
  result.scene.matte = pipeline->edge.matte;
  result.scene.indices = pipeline->painting.indices;
  result.scene.entries = pipeline->painting.entries;
  return sc_result_share (&result);
}

void
sc_pipeline_show_draft (ScPipeline *pipeline)
{
  if (pipeline->audience == NULL || !sc_device_finish (pipeline->device, NULL))
    return;

  g_autoptr (ScResult) draft = share_state (pipeline);
  draft->draft = TRUE;
  pipeline->audience->show (draft, pipeline->audience->watch.data);
  pipeline->has_shown = TRUE;
}

static gboolean
run_stages (ScPipeline *pipeline)
{
  ScResult *state = &pipeline->state;

  /* A stage that ends on a draft leaves the later ones as they are. */
  for (ScStage stage = 0; stage < SC_N_STAGES && !state->draft; stage++)
    {
      gint64 start = g_get_monotonic_time ();
      if (!sc_device_finish (pipeline->device, NULL) || !run_stage[stage](pipeline)
          || !sc_device_finish (pipeline->device, NULL))
        return FALSE;
      state->milliseconds[stage] = (double) (g_get_monotonic_time () - start) / 1000;
      state->draft = !pipeline->keys[stage].valid;
    }
  return TRUE;
}

static gboolean
resolve_params (ScPipeline *pipeline, GError **error)
{
  ScResult *state = &pipeline->state;
  gboolean denoises = sc_params_stage_is_on (&state->document->params, SC_STAGE_DENOISE);

  if (denoises && !pipeline->knows_noise)
    state->noise = sc_noise_estimate (state->scene.source, state->scene.alpha);
  pipeline->knows_noise = pipeline->knows_noise || denoises;
  state->params = sc_params_resolve (state->document, &state->noise);
  return sc_device_finish (pipeline->device, error)
         && (!denoises || sc_params_check_timesteps (&state->params, error));
}

ScResult *
sc_pipeline_run (ScPipeline *pipeline, ScDocument *document, const ScAudience *audience,
                 GError **error)
{
  ScResult *state = &pipeline->state;

  if (state->document == NULL || state->document->image != document->image)
    load_image (pipeline, document->image);
  g_clear_pointer (&state->document, sc_document_unref);
  state->document = sc_document_ref (document);
  state->draft = state->cut_is_current = state->cut_is_exact = FALSE;
  if (!resolve_params (pipeline, error))
    return NULL;

  pipeline->audience = audience;

  sc_seed_plane_update (&pipeline->seeds, pipeline->device, document);
  sc_buffer_take (&state->scene.seeds, sc_params_stage_is_on (&document->params, SC_STAGE_CUT)
                                           ? sc_buffer_ref (pipeline->seeds.buffer)
                                           : NULL);
  if (!pipeline->has_shown)
    sc_pipeline_show_draft (pipeline);

  gboolean done = run_stages (pipeline);
  pipeline->audience = NULL;
  if (!sc_device_finish (pipeline->device, error))
    return NULL;
  if (!done)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Cancelled");
      return NULL;
    }
  pipeline->has_shown = TRUE;
  return share_state (pipeline);
}

const ScGraph *
sc_pipeline_get_graph (const ScPipeline *pipeline)
{
  return sc_cut_get_graph (pipeline->cut);
}
