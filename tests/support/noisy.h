/* Pictures with noise of a known kind. */
#pragma once

#include "gpu/pixels/pixels.h"

typedef struct
{
  double sigma;          /* of Gaussian noise */
  double variance_slope; /* the variance that each level of brightness adds */
  gboolean is_blurred;   /* over 2×2 pixels, at the same variance */
} ScTestNoise;

/* Flat tiles from 30 to 225, and a disc of stripes. Values are not clipped or rounded. */
ScBuffer *sc_test_noisy_tiles (ScDevice *device, int width, int height, int channels,
                               ScTestNoise noise);
