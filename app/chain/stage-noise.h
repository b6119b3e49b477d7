/* The image as a denoiser gets it, and its noise. No slider changes either. */
#pragma once

#include "app/chain/stage-source.h"
#include "app/chain/stage.h"

typedef struct
{
  /* Without hot pixels if so asked, and with no trace of what transparency hides. */
  ScBuffer *planes;
  int count;        /* 1, or one a plane where they are unrelated measurements */
  ScNoise noise[3]; /* zero until the first run */

  /*< private >*/
  gboolean lacks_hot_pixels, has_profile;
} ScNoiseStage;

/* Is cleared with the source. On screen it always measures the profile, which is plotted. */
void sc_noise_stage_run (ScNoiseStage *stage, const ScSourceStage *source, const ScParams *params,
                         const ScStageContext *context);
void sc_noise_stage_clear (ScNoiseStage *stage);
