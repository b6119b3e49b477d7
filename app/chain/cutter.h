/* Cuts one object at a time: from its prompts on the host to its mask on the device. Only the last
 * object keeps its planes and its graph. */
#pragma once

#include "app/chain/stage-marks.h"
#include "app/chain/stage-source.h"
#include "app/chain/stage.h"
#include "gpu/cut/cut.h"

typedef struct
{
  const ScSourceStage *source;
  ScBuffer *image; /* denoised */
  const ScMarksStage *marks;
  const ScMarked *marked;
  ScPrompts *advised;  /* whose advice guides the cut; may be NULL */
  ScRegion *intrusion; /* more background; may be NULL */
} ScCutOrder;

/* It starts zeroed. */
typedef struct
{
  ScCut *cut; /* NULL until the first run */

  /*< private >*/
  ScPrompts *held, *advised; /* what the next two are made from */
  ScBuffer *opinion, *logits;
} ScCutter;

/* Returns the mask, which is a reduced one if `coarse`, or NULL if cancelled or if the device
 * fails. */
ScBuffer *sc_cutter_run (ScCutter *cutter, const ScCutOrder *order, gboolean coarse,
                         const ScStageContext *context);
void sc_cutter_clear (ScCutter *cutter);
