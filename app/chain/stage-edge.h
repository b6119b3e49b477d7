#pragma once

#include "app/chain/stage.h"
#include "app/document/prompts.h"
#include "gpu/matte/matte.h"

typedef struct
{
  ScBuffer *image; /* denoised */
  ScBuffer *alpha; /* may be NULL, like the next two */
  ScBuffer *cut;
  ScBuffer *fixed;
  const ScParams *params;
  ScPrompts *hints; /* the document's edge marks; may be NULL */
} ScEdgeInputs;

typedef struct
{
  ScEdge edge; /* all NULL without a cut */

  /*< private >*/
  ScStageKey made_from;
  ScPrompts *hints; /* the latest, as marks and as a plane */
  ScMarks marks;
  ScBuffer *plane;
} ScEdgeStage;

gboolean sc_edge_stage_run (ScEdgeStage *stage, const ScEdgeInputs *inputs,
                            const ScStageContext *context);
/* A quick stand-in with only the mask. The cut may be a reduced one. */
void sc_edge_stage_sketch (ScEdgeStage *stage, const ScEdgeInputs *inputs);
/* Keeps mask and matte as a stand-in over a new image. */
void sc_edge_stage_drop_colors (ScEdgeStage *stage);
/* Leaves only the hard mask. */
void sc_edge_stage_harden (ScEdgeStage *stage);
void sc_edge_stage_clear (ScEdgeStage *stage);
