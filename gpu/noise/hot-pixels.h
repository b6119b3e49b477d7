#pragma once

#include "gpu/core/buffer.h"

/* A copy in which samples that stand far outside their neighbours' range, alone or in pairs, have
 * those neighbours' value. */
ScBuffer *sc_hot_pixels_remove (const ScBuffer *planes);
