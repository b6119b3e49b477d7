#pragma once

#include "app/chain/stage-source.h"
#include "app/chain/stage.h"

typedef struct
{
  const ScSourceStage *source;
  const ScParams *params;
} ScDenoiseInputs;

typedef struct
{
  ScBuffer *image; /* the source's planes if Denoise is off; NULL before the first step */
  ScBuffer *patch; /* in a draft: a part that is further on than the rest */
  ScRect patch_area;

  /*< private >*/
  ScDenoiser *denoiser;
  ScStageKey made_from;
} ScDenoiseStage;

gboolean sc_denoise_stage_is_current (const ScDenoiseStage *stage, const ScDenoiseInputs *inputs);
gboolean sc_denoise_stage_run (ScDenoiseStage *stage, const ScDenoiseInputs *inputs,
                               const ScStageContext *context);
void sc_denoise_stage_clear (ScDenoiseStage *stage);
