#pragma once

#include "app/chain/stage-source.h"
#include "app/chain/stage.h"
#include "app/document/document.h"

typedef struct
{
  const ScSourceStage *source;
  ScBuffer *denoised;
  ScBuffer *alpha; /* of the cut-out; NULL if it is opaque */
  const ScParams *params;
  ScBackground background;
} ScBackgroundInputs;

typedef struct
{
  ScBacking backing;
  GError *problem; /* why the picture is missing, or NULL */

  /*< private >*/
  ScStageKey ground_from, shadow_from;
  ScBackground background;
  ScBuffer *reduced_colors, *reduced_alpha;
  guint reduced_colors_of, reduced_alpha_of; /* buffer serials */
} ScBackgroundStage;

void sc_background_stage_run (ScBackgroundStage *stage, const ScBackgroundInputs *inputs);
void sc_background_stage_clear (ScBackgroundStage *stage);
