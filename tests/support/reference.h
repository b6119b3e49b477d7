/* The denoisers as docs/methods.md writes them: plain, slow and in double precision. */

#pragma once

#include "gpu/denoise/denoise.h"

/* Returns floats, on the image's device. */
ScBuffer *sc_reference_denoise (const ScBuffer *image, const ScDenoiseSettings *settings);

/* One pass of the DCT filter over one plane. `pilot` is NULL in the first pass. */
ScBuffer *sc_reference_dct_pass (const ScBuffer *noisy, const ScBuffer *pilot, double sigma);

/* The energy that tv minimises. */
double sc_reference_tv_energy (const ScBuffer *result, const ScBuffer *image,
                               const ScDenoiseSettings *settings);
