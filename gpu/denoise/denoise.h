/* The denoise stage. It keeps its place, so that a run can be shown on its way, and so that asking
 * for more steps continues it. Neither changes the result. */
#pragma once

#include "gpu/denoise/methods.h"

typedef struct
{
  ScDenoiseMethod method;
  double value[SC_MAX_DENOISE_PARAMS]; /* in the order of the method's parameters */
  ScNoise noise;                       /* as measured */
} ScDenoiseSettings;

typedef struct ScDenoiser ScDenoiser;

ScDenoiser *sc_denoiser_new (void);
void sc_denoiser_free (ScDenoiser *denoiser);

void sc_denoiser_prepare (ScDenoiser *denoiser, ScBuffer *image, const ScDenoiseSettings *settings);
/* Works until it is done, or until the monotonic time `pause_at`. Returns FALSE if cancelled or if
 * the device fails. */
gboolean sc_denoiser_advance (ScDenoiser *denoiser, const ScWatch *watch, gint64 pause_at);
gboolean sc_denoiser_is_done (const ScDenoiser *denoiser);
/* The image as far as it has come. */
ScBuffer *sc_denoiser_get_image (const ScDenoiser *denoiser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScDenoiser, sc_denoiser_free)
