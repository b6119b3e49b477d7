/* Denoises the channels of a file that the picture does not show. */
#pragma once

#include "app/chain/result.h"

/* Returns the file's samples with each of those channels denoised on its own, or as they are if
 * there is nothing to do. The image has `channels`. */
ScImage *sc_export_denoise_other_channels (ScDevice *device, const ScResult *result,
                                           GError **error);
