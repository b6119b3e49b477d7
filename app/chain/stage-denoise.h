#pragma once

#include "app/chain/patcher.h"
#include "app/chain/stage-noise.h"

typedef struct
{
  const ScSourceStage *source;
  const ScNoiseStage *noise; /* has run if Denoise is on */
  const ScParams *params;    /* the document's, as each channel settles SC_AUTO for itself */
} ScDenoiseInputs;

typedef struct
{
  ScBuffer *image; /* the source's planes if Denoise is off; NULL before the first step */
  ScPatch patch;   /* in a draft: a part that is further on than the rest */

  /*< private >*/
  ScSplitDenoiser denoiser;
  ScPatcher middle, visible;
  ScStageKey made_from;
} ScDenoiseStage;

gboolean sc_denoise_stage_is_current (const ScDenoiseStage *stage, const ScDenoiseInputs *inputs);
gboolean sc_denoise_stage_run (ScDenoiseStage *stage, const ScDenoiseInputs *inputs,
                               const ScStageContext *context);
void sc_denoise_stage_clear (ScDenoiseStage *stage);
