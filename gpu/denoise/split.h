/* An ScDenoiser for the planes together, or one for each where they are unrelated measurements. */
#pragma once

#include "gpu/denoise/denoise.h"

typedef struct
{
  int count; /* 1, or the number of planes */
  ScDenoiseSettings settings[3];
} ScDenoisePlan;

/* Starts zeroed. */
typedef struct
{
  ScBuffer *image; /* as far as it has come; NULL before the first advance */

  /*< private >*/
  guint input_serial;
  int count;
  ScBuffer *inputs[3];
  ScDenoiser *denoisers[3];
  guint joined_serials[3];
} ScSplitDenoiser;

/* The plan for the image at half its size. */
void sc_denoise_plan_halve (ScDenoisePlan *plan);

/* As for an ScDenoiser. */
void sc_split_denoiser_prepare (ScSplitDenoiser *split, ScBuffer *image, const ScDenoisePlan *plan);
gboolean sc_split_denoiser_advance (ScSplitDenoiser *split, const ScWatch *watch, gint64 pause_at);
gboolean sc_split_denoiser_is_done (const ScSplitDenoiser *split);
void sc_split_denoiser_clear (ScSplitDenoiser *split);
