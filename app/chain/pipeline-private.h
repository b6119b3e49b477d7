/* What the stages, one file each, share with the pipeline. */
#pragma once

#include "app/chain/pipeline.h"
#include "app/chain/seed-plane.h"

#define SC_STAGE_INPUTS 4

/* What a stage's kept output was made from. */
typedef struct
{
  gboolean valid;
  guint inputs[SC_STAGE_INPUTS]; /* buffer serials */
  ScParams params;
} ScStageKey;

struct ScPipeline
{
  ScDevice *device;
  ScResult state; /* the latest output of every stage */
  ScStageKey keys[SC_N_STAGES];
  const ScAudience *audience; /* during a run; may be NULL */
  gboolean has_shown;         /* a draft or result of this image */

  ScBuffer *to_lab;
  ScSeedPlane seeds;
  ScCut *cut;
};

/* A stage updates pipeline->state, and returns FALSE if it was cancelled or the device failed. */
gboolean sc_stage_cut_run (ScPipeline *pipeline);

/* Returns FALSE if the stage's output is already made from these inputs, which may be NULL.
 * Otherwise the stage runs, and calls sc_pipeline_keep_output() once its output is final. */
gboolean sc_pipeline_needs_run (ScPipeline *pipeline, ScStage stage,
                                const ScBuffer *const inputs[SC_STAGE_INPUTS]);
void sc_pipeline_keep_output (ScPipeline *pipeline, ScStage stage);

const ScWatch *sc_pipeline_watch (const ScPipeline *pipeline);
/* Whether someone is waiting on a device that needs long for this image. */
gboolean sc_pipeline_wants_drafts (const ScPipeline *pipeline);
void sc_pipeline_show_draft (ScPipeline *pipeline);
