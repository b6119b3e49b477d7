/* What the stages, one file each, share with the pipeline. */
#pragma once

#include "app/chain/pipeline.h"
#include "app/chain/seed-plane.h"
#include "gpu/matte/matte.h"

#define SC_STAGE_INPUTS 4

/* What a stage's kept output was made from. */
typedef struct
{
  gboolean valid;
  guint inputs[SC_STAGE_INPUTS]; /* buffer serials */
  ScDocument *document;
} ScStageKey;

struct ScPipeline
{
  ScDevice *device;
  ScResult state; /* the latest of everything */
  ScStageKey keys[SC_N_STAGES];
  const ScAudience *audience; /* during a run; may be NULL */
  gboolean has_shown;         /* a draft or result of this image */

  GBytes *host_to_lab, *host_to_display;
  ScBuffer *to_lab;
  ScSeedPlane seeds;
  gboolean knows_noise;

  ScDenoiser *denoiser;
  ScCut *cut;
  ScQuantizer *quantizer;

  /* The outputs of the cut and the later stages. The scene is put together from them. */
  ScBuffer *hard_cut;
  ScEdge edge;
  ScPainting painting;
  guint whole_counted, object_counted; /* the serials that the state's counts come from */
};

/* A stage returns FALSE if it was cancelled or the device failed. */
gboolean sc_stage_denoise_run (ScPipeline *pipeline);
gboolean sc_stage_cut_run (ScPipeline *pipeline);
gboolean sc_stage_edge_run (ScPipeline *pipeline);
gboolean sc_stage_colors_run (ScPipeline *pipeline);

/* Quick stand-ins, for showing a new cut or a new denoised image before the later stages follow. */
void sc_stage_edge_sketch (ScPipeline *pipeline);
void sc_stage_colors_sketch (ScPipeline *pipeline);

/* Returns FALSE if the stage's output is already made from these inputs, which may be NULL.
 * Otherwise the stage runs, and calls sc_pipeline_keep_output() once its output is final. */
gboolean sc_pipeline_needs_run (ScPipeline *pipeline, ScStage stage,
                                const ScBuffer *const inputs[SC_STAGE_INPUTS]);
void sc_pipeline_keep_output (ScPipeline *pipeline, ScStage stage);

const ScWatch *sc_pipeline_watch (const ScPipeline *pipeline);
/* The colours that the palette is fitted to. */
ScBuffer *sc_pipeline_palette_input (const ScPipeline *pipeline);
/* Whether someone is waiting on a device that needs long for this image. */
gboolean sc_pipeline_wants_drafts (const ScPipeline *pipeline);
void sc_pipeline_show_draft (ScPipeline *pipeline);
