/* The labels as the planes that the edge needs. */
#pragma once

#include "app/chain/stage-marks.h"

typedef struct
{
  ScLabels *labels; /* may be NULL */
  const ScMarksStage *marks;
  int object; /* the id of the one to take, or 0 for all */
} ScMaskInputs;

typedef struct
{
  ScBuffer *mask;  /* NULL without labels */
  ScBuffer *fixed; /* not 0 where the user has said what a pixel is */

  /*< private >*/
  ScLabels *labels;
  guint marks_serial;
  int object;
} ScMaskStage;

void sc_mask_stage_run (ScMaskStage *stage, const ScMaskInputs *inputs, ScDevice *device);
void sc_mask_stage_clear (ScMaskStage *stage);
