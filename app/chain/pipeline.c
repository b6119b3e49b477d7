#include "app/chain/pipeline.h"

#include <gio/gio.h>

#include "app/chain/stage-background.h"
#include "app/chain/stage-cut.h"
#include "app/chain/stage-denoise.h"
#include "app/chain/stage-edge.h"
#include "app/chain/stage-mask.h"
#include "app/chain/stage-outlines.h"
#include "gpu/labels/raster.h"

/* Up to here the CPU's exact result comes about as soon as a draft would. */
#define DRAFT_FROM_PIXELS 400000

struct ScPipeline
{
  ScDevice *device;
  ScEmbedder *embedder;
  gboolean has_shown; /* a draft or result of this image */
  guint edged_serial; /* of the last cut that came to the edge stage */

  ScSourceStage source;
  ScNoiseStage noise;
  ScDenoiseStage denoise;
  ScMarksStage marks;
  ScGuideStage guide;
  ScCutStage cut;
  ScMaskStage mask;
  ScOutlinesStage outlines;
  ScEdgeStage edge;
  ScColorsStage colors;
  ScBackgroundStage background;
};

typedef struct
{
  ScPipeline *pipeline;
  ScDocument *document;
  ScTarget target;
  const ScAudience *audience;
  ScStageContext context;
  ScParams params;

  ScStage stage; /* the one at work */
  gboolean ends_on_draft, cut_is_current, cut_is_exact;
  double milliseconds[SC_N_STAGES];
} Run;

ScPipeline *
sc_pipeline_new (ScDevice *device, ScEmbedder *embedder)
{
  ScPipeline *pipeline = g_new0 (ScPipeline, 1);

  pipeline->device = sc_device_ref (device);
  pipeline->embedder = embedder;
  return pipeline;
}

static void
forget_image (ScPipeline *pipeline)
{
  sc_source_stage_clear (&pipeline->source);
  sc_noise_stage_clear (&pipeline->noise);
  sc_denoise_stage_clear (&pipeline->denoise);
  sc_marks_stage_clear (&pipeline->marks);
  sc_guide_stage_clear (&pipeline->guide);
  sc_cut_stage_clear (&pipeline->cut);
  sc_mask_stage_clear (&pipeline->mask);
  sc_outlines_stage_clear (&pipeline->outlines);
  sc_edge_stage_clear (&pipeline->edge);
  sc_colors_stage_clear (&pipeline->colors);
  sc_background_stage_clear (&pipeline->background);
  pipeline->has_shown = FALSE;
}

void
sc_pipeline_free (ScPipeline *pipeline)
{
  forget_image (pipeline);
  sc_device_unref (pipeline->device);
  g_free (pipeline);
}

static void
load_image (ScPipeline *pipeline, ScImage *image)
{
  const ScImage *last = pipeline->source.image;
  gboolean same_size = last != NULL && last->width == image->width && last->height == image->height;

  forget_image (pipeline);
  if (!same_size)
    sc_device_trim (pipeline->device);
  sc_source_stage_load (&pipeline->source, image, pipeline->device);
}

static gboolean
cuts (const Run *run)
{
  return sc_params_stage_is_on (&run->params, SC_STAGE_CUT);
}

static ScBuffer *
get_denoised (const ScPipeline *pipeline)
{
  return pipeline->denoise.image != NULL ? pipeline->denoise.image : pipeline->source.planes;
}

static ScEdgeInputs
edge_inputs (const Run *run)
{
  const ScPipeline *pipeline = run->pipeline;

  return (
      ScEdgeInputs){ get_denoised (pipeline), pipeline->source.alpha, pipeline->mask.mask,
                     pipeline->mask.fixed,    &run->params,           run->document->edge_marks };
}

static ScColorsInputs
colors_inputs (const Run *run)
{
  const ScPipeline *pipeline = run->pipeline;
  const ScEdge *edge = &pipeline->edge.edge;
  /* A palette that only the target asks for has none of the document's colors. */
  gboolean has_locks = sc_params_stage_is_on (&run->document->params, SC_STAGE_COLORS);

  return (ScColorsInputs){
    .source = &pipeline->source,
    .denoised = get_denoised (pipeline),
    .picture = edge->colors != NULL ? edge->colors : get_denoised (pipeline),
    .matte = edge->matte,
    .params = &run->params,
    .locked = has_locks ? run->document->locked : NULL,
    .recolorings = has_locks ? run->document->recolorings : NULL,
  };
}

static ScScene
make_scene (const Run *run)
{
  const ScPipeline *pipeline = run->pipeline;
  const ScObject *selected = sc_document_get_selected (run->document);
  ScScene scene = {
    .source = pipeline->source.planes,
    .alpha = pipeline->source.alpha,
    .to_display = pipeline->source.to_display,
    .denoised = get_denoised (pipeline),
    .picture = get_denoised (pipeline),
    .patch = pipeline->denoise.patch,
    .seeds = cuts (run) && (selected == NULL || !selected->hidden) ? pipeline->marks.seeds : NULL,
    .ids = pipeline->outlines.ids,
    .id_colors = pipeline->outlines.id_colors,
    .selected_mask = pipeline->outlines.selected_mask,
    .selected_rgb = selected != NULL ? selected->rgb : SC_OBJECT_RGB,
  };

  if (run->target.last >= SC_STAGE_EDGE)
    {
      scene.picture = colors_inputs (run).picture;
      scene.mask = pipeline->edge.edge.mask;
      scene.matte = pipeline->edge.edge.matte;
    }
  if (run->target.last >= SC_STAGE_COLORS)
    {
      scene.indices = pipeline->colors.painting.indices;
      scene.entries = pipeline->colors.painting.entries;
      scene.patch.indices = scene.patch.denoised != NULL ? pipeline->colors.patch.indices : NULL;
    }
  if (run->target.last >= SC_STAGE_BACKGROUND)
    scene.backing = pipeline->background.backing;
  return scene;
}

static ScResult *
make_result (const Run *run, gboolean draft)
{
  const ScPipeline *pipeline = run->pipeline;
  gboolean has_cut = cuts (run) && run->target.last >= SC_STAGE_CUT;
  ScResult result = {
    .document = run->document,
    .scene = make_scene (run),
    .labels = has_cut ? pipeline->cut.labels : NULL,
    .draft = draft,
    .cut_is_current = run->cut_is_current,
    .cut_is_exact = run->cut_is_exact,
    .awaits_encoder =
        run->ends_on_draft && pipeline->guide.awaits_encoder && !run->context.keep_guide,
    .model_problem = has_cut ? pipeline->guide.problem : NULL,
    .background_problem =
        run->target.last >= SC_STAGE_BACKGROUND ? pipeline->background.problem : NULL,
    .energy = pipeline->cut.energy,
    .solves = pipeline->cut.solves,
    .params = run->params,
    .noise = pipeline->noise.noise[0],
    .palette = pipeline->colors.palette,
    .whole_counts = pipeline->colors.whole_counts,
    .object_counts = pipeline->colors.object_counts,
  };

  memcpy (result.milliseconds, run->milliseconds, sizeof result.milliseconds);
  memcpy (result.swatches, pipeline->colors.swatches, sizeof result.swatches);
  return sc_result_share (&result);
}

static void
show_draft (Run *run)
{
  if (!run->context.watched || !sc_device_finish (run->pipeline->device, NULL))
    return;

  g_autoptr (ScResult) draft = make_result (run, TRUE);
  run->audience->show (draft, run->audience->watch.data);
  run->pipeline->has_shown = TRUE;
}

static void
update_outlines (const Run *run)
{
  ScPipeline *pipeline = run->pipeline;

  if (run->context.watched)
    sc_outlines_stage_run (&pipeline->outlines,
                           &(ScOutlinesInputs){ run->document,
                                                cuts (run) ? pipeline->cut.labels : NULL,
                                                pipeline->cut.draft },
                           pipeline->device);
}

/* These two bring the later stages roughly into line with a draft. */
static void
follow_denoising (Run *run)
{
  sc_edge_stage_drop_colors (&run->pipeline->edge);

  ScColorsInputs inputs = colors_inputs (run);
  if (run->pipeline->denoise.patch.denoised != NULL)
    sc_colors_stage_sketch_patch (&run->pipeline->colors, &inputs, &run->pipeline->denoise.patch);
  else
    sc_colors_stage_sketch (&run->pipeline->colors, &inputs, &run->context);
}

static void
follow_cut (Run *run)
{
  ScPipeline *pipeline = run->pipeline;
  ScEdgeInputs inputs = edge_inputs (run);

  update_outlines (run);

  g_autoptr (ScBuffer) all =
      pipeline->outlines.ids != NULL
          ? sc_raster_unite (pipeline->cut.draft, pipeline->outlines.ids, run->document->selected)
          : sc_buffer_ref (pipeline->cut.draft);
  inputs.cut = all;
  sc_edge_stage_sketch (&pipeline->edge, &inputs);
  run->cut_is_current = TRUE;
  run->cut_is_exact = pipeline->cut.draft_is_exact;
}

static void
on_stage_draft (gpointer data)
{
  Run *run = data;

  (run->stage == SC_STAGE_DENOISE ? follow_denoising : follow_cut) (run);
  show_draft (run);
}

static gboolean
run_denoise (Run *run)
{
  ScPipeline *pipeline = run->pipeline;
  ScDenoiseInputs inputs = { &pipeline->source, &pipeline->noise, &run->document->params };
  guint before = get_denoised (pipeline)->serial;

  if (!sc_denoise_stage_is_current (&pipeline->denoise, &inputs))
    sc_cut_stage_drop_graph (&pipeline->cut);
  if (!sc_denoise_stage_run (&pipeline->denoise, &inputs, &run->context))
    return FALSE;

  /* A new image means a new graph, which is worth a frame first. */
  if (get_denoised (pipeline)->serial != before && pipeline->edge.edge.mask != NULL)
    sc_stage_show (&run->context);
  return TRUE;
}

/* A new cut shows with a hard edge first. The old one may as well, and leave 16 bytes a pixel of a
 * GPU's memory to the graph. */
static void
make_room_for_cut (Run *run)
{
  ScPipeline *pipeline = run->pipeline;

  if (!run->context.watched || sc_device_is_cpu (pipeline->device)
      || pipeline->edge.edge.matte == NULL)
    return;
  sc_edge_stage_harden (&pipeline->edge);
  show_draft (run);
}

static gboolean
find_labels (Run *run)
{
  ScPipeline *pipeline = run->pipeline;
  ScCutInputs inputs = { &pipeline->source, get_denoised (pipeline), &pipeline->marks,
                         &pipeline->guide, run->document->selected };

  if (!sc_guide_stage_run (&pipeline->guide,
                           &(ScGuideInputs){ pipeline->source.image, &pipeline->marks,
                                             inputs.selected, pipeline->embedder },
                           &run->context))
    return FALSE;

  gboolean can_sketch = sc_cut_stage_can_sketch (&pipeline->cut, &inputs);
  run->ends_on_draft = pipeline->guide.awaits_encoder || (run->context.keep_guide && can_sketch);
  if (can_sketch)
    make_room_for_cut (run);
  if (!run->ends_on_draft)
    {
      /* What is kept must not depend on the strokes' timing. */
      ScStageContext exact = run->context;

      exact.keep_guide = FALSE;
      return sc_cut_stage_run (&pipeline->cut, &inputs, &exact);
    }
  if (!can_sketch)
    return TRUE;
  if (!sc_cut_stage_sketch (&pipeline->cut, &inputs, &run->context))
    return FALSE;
  follow_cut (run);
  return TRUE;
}

static gboolean
run_cut (Run *run)
{
  ScPipeline *pipeline = run->pipeline;

  if (cuts (run) && !find_labels (run))
    return FALSE;
  if (run->ends_on_draft)
    return TRUE;

  /* The later stages need the room while the view still holds their last results. */
  if (run->context.watched && !sc_device_is_cpu (pipeline->device))
    sc_cut_stage_drop_weights (&pipeline->cut);
  sc_mask_stage_run (&pipeline->mask,
                     &(ScMaskInputs){ cuts (run) ? pipeline->cut.labels : NULL, &pipeline->marks,
                                      run->target.object },
                     pipeline->device);
  update_outlines (run);
  return TRUE;
}

static gboolean
run_edge (Run *run)
{
  ScEdgeStage *stage = &run->pipeline->edge;
  ScEdgeInputs inputs = edge_inputs (run);
  gboolean is_on_show = run->cut_is_exact;
  gboolean has_new_cut = inputs.cut != NULL && inputs.cut->serial != run->pipeline->edged_serial;

  /* The hard cut does not wait for its soft edge. */
  run->cut_is_current = run->cut_is_exact = TRUE;
  if (run->context.watched && has_new_cut && !is_on_show)
    {
      sc_edge_stage_sketch (stage, &inputs);
      show_draft (run);
    }
  run->pipeline->edged_serial = sc_buffer_serial (inputs.cut);
  return sc_edge_stage_run (stage, &inputs, &run->context);
}

static gboolean
run_colors (Run *run)
{
  ScColorsInputs inputs = colors_inputs (run);

  return sc_colors_stage_run (&run->pipeline->colors, &inputs, &run->context);
}

static gboolean
run_background (Run *run)
{
  ScPipeline *pipeline = run->pipeline;
  ScBuffer *matte = pipeline->edge.edge.matte;

  sc_background_stage_run (&pipeline->background,
                           &(ScBackgroundInputs){ &pipeline->source, get_denoised (pipeline),
                                                  matte != NULL ? matte : pipeline->source.alpha,
                                                  &run->params, run->document->background });
  return TRUE;
}

static gboolean
run_stages (Run *run)
{
  static gboolean (*const steps[SC_N_STAGES]) (Run *) = { run_denoise, run_cut, run_edge,
                                                          run_colors, run_background };
  ScDevice *device = run->pipeline->device;

  /* A stage that ends on a draft leaves the later ones as they are. */
  for (run->stage = 0; run->stage <= run->target.last && !run->ends_on_draft; run->stage++)
    {
      gint64 start = g_get_monotonic_time ();

      if (!sc_device_finish (device, NULL) || !steps[run->stage](run)
          || !sc_device_finish (device, NULL))
        return FALSE;
      run->milliseconds[run->stage] = (double) (g_get_monotonic_time () - start) / 1000;
    }
  return TRUE;
}

/* On screen the encoder starts before any object needs it. Counting never will. */
static void
start_encoder (const Run *run)
{
  ScPipeline *pipeline = run->pipeline;
  const ScSourceStage *source = &pipeline->source;
  gboolean is_expected =
      run->context.watched && !sc_document_is_counting (run->document)
      && (run->document->params.value[SC_PARAM_GUIDE] == SC_GUIDE_SAM
          || sc_document_get_param (run->document, SC_PARAM_GUIDE) == SC_GUIDE_SAM);

  if (pipeline->embedder != NULL && cuts (run)
      && (is_expected || sc_document_lacks_advice (run->document)))
    sc_embedder_request (pipeline->embedder, source->image, source->planes, source->alpha,
                         source->to_display);
}

static gboolean
prepare (Run *run, GError **error)
{
  ScPipeline *pipeline = run->pipeline;
  gboolean denoises = sc_params_stage_is_on (&run->document->params, SC_STAGE_DENOISE);

  if (pipeline->source.image != run->document->image)
    load_image (pipeline, run->document->image);
  if (denoises)
    sc_noise_stage_run (&pipeline->noise, &pipeline->source, &run->document->params, &run->context);
  run->params = sc_target_resolve (&run->target, run->document, &pipeline->noise.noise[0]);
  if (!sc_device_finish (pipeline->device, error)
      || (denoises && !sc_params_check_timesteps (&run->params, error)))
    return FALSE;

  sc_marks_stage_run (&pipeline->marks, run->document, pipeline->device);
  start_encoder (run);
  if (!pipeline->has_shown)
    show_draft (run);
  return TRUE;
}

static ScStageContext
make_context (Run *run)
{
  const ScAudience *audience = run->audience;
  const ScImage *image = run->document->image;
  ScStageContext context = { run->pipeline->device, audience != NULL ? &audience->watch : NULL };

  if (!sc_audience_is_watching (audience))
    return context;

  context.watched = TRUE;
  context.is_slow = sc_device_is_cpu (context.device)
                    && (gint64) image->width * image->height > DRAFT_FROM_PIXELS;
  context.keep_guide = audience->keep_guide;
  context.viewport = audience->viewport;
  context.show = on_stage_draft;
  context.data = run;
  return context;
}

ScResult *
sc_pipeline_run (ScPipeline *pipeline, ScDocument *document, const ScTarget *target,
                 const ScAudience *audience, GError **error)
{
  Run run = { pipeline, document, target != NULL ? *target : SC_WHOLE_CHAIN, audience };

  run.context = make_context (&run);
  if (!prepare (&run, error))
    return NULL;

  gboolean done = run_stages (&run);
  if (!sc_device_finish (pipeline->device, error))
    return NULL;
  if (!done)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Cancelled");
      return NULL;
    }
  return make_result (&run, run.ends_on_draft);
}

const ScGraph *
sc_pipeline_get_graph (const ScPipeline *pipeline)
{
  return sc_cut_get_graph (pipeline->cut.cutter.cut);
}
