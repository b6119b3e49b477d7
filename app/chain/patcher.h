/* Denoises a part of the image at about the screen's resolution, ahead of the rest. */
#pragma once

#include "app/chain/stage-source.h"
#include "gpu/denoise/split.h"
#include "gpu/view/scene.h"

typedef struct
{
  ScRect area;
  int halvings;
} ScPatchPlace;

/* Starts zeroed. While the place stays, so does all that the settings do not change. */
typedef struct
{
  ScSplitDenoiser denoiser;

  /*< private >*/
  ScPatchPlace place;
  guint noisy_serial;
  ScBuffer *source, *alpha, *noisy;
} ScPatcher;

/* The middle of what is on screen, or all of it if that has at most `budget` pixels. */
ScPatchPlace sc_patch_place (const ScViewport *viewport, ScRect image, double budget);
double sc_patch_count_pixels (ScPatchPlace place);

/* Prepares the denoiser. `noisy` is its input at full size. */
void sc_patcher_prepare (ScPatcher *patcher, const ScSourceStage *source, const ScBuffer *noisy,
                         ScDenoisePlan plan, ScPatchPlace place);
/* Borrows the patcher's buffers. */
ScPatch sc_patcher_get_patch (const ScPatcher *patcher);
void sc_patcher_clear (ScPatcher *patcher);
