#include "config.h"

#include <gio/gio.h>

#include "app/chain/pipeline-private.h"
#include "app/files/profile.h"

/* Up to here the CPU's exact result comes about as soon as a draft would. */
#define DRAFT_FROM_PIXELS 400000

static gboolean (*const run_stage[SC_N_STAGES]) (ScPipeline *pipeline) = {
  [SC_STAGE_CUT] = sc_stage_cut_run,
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
  g_clear_pointer (&pipeline->cut, sc_cut_free);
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
upload_lattice (ScDevice *device, const ScImage *image, ScProfileTarget target)
{
  g_autoptr (GBytes) lattice = sc_profile_lattice (image->profile, target);

  return lattice != NULL ? sc_buffer_new_from_host (
             device, SC_LATTICE_NODES, 1, 1, sizeof (ScColor), g_bytes_get_data (lattice, NULL))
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
    sc_buffer_trim_cache (pipeline->device);

  scene->source = sc_pixels_unpack (pipeline->device, image->width, image->height, &image->format,
                                    g_bytes_get_data (image->samples, NULL), &scene->alpha);
  scene->picture = sc_buffer_ref (scene->source);
  scene->to_display = upload_lattice (pipeline->device, image, SC_PROFILE_TO_SRGB);
  pipeline->to_lab = upload_lattice (pipeline->device, image, SC_PROFILE_TO_LAB);
  pipeline->cut = sc_cut_new ();
}

gboolean
sc_pipeline_needs_run (ScPipeline *pipeline, ScStage stage,
                       const ScBuffer *const inputs[SC_STAGE_INPUTS])
{
  ScStageKey *key = &pipeline->keys[stage];
  const ScParams *params = &pipeline->state.document->params;

  key->valid = key->valid && sc_params_stage_equal (&key->params, params, stage);
  key->params = *params;
  for (int i = 0; i < SC_STAGE_INPUTS; i++)
    {
      guint serial = inputs[i] != NULL ? inputs[i]->serial : 0;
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

void
sc_pipeline_show_draft (ScPipeline *pipeline)
{
  if (pipeline->audience == NULL || !sc_device_finish (pipeline->device, NULL))
    return;

  g_autoptr (ScResult) draft = sc_result_share (&pipeline->state);
  draft->draft = TRUE;
  pipeline->audience->show (draft, pipeline->audience->watch.data);
  pipeline->has_shown = TRUE;
}

static gboolean
run_stages (ScPipeline *pipeline)
{
  ScResult *state = &pipeline->state;

  for (ScStage stage = 0; stage < SC_N_STAGES; stage++)
    {
      gint64 start = g_get_monotonic_time ();
      if (!sc_device_finish (pipeline->device, NULL) || !run_stage[stage](pipeline)
          || !sc_device_finish (pipeline->device, NULL))
        return FALSE;
      state->milliseconds[stage] = (double) (g_get_monotonic_time () - start) / 1000;
      state->draft = state->draft || !pipeline->keys[stage].valid;
    }
  return TRUE;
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
  state->draft = state->cut_is_current = FALSE;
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
  return sc_result_share (state);
}

const ScGraph *
sc_pipeline_get_graph (const ScPipeline *pipeline)
{
  return sc_cut_get_graph (pipeline->cut);
}
