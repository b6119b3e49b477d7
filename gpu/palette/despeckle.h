/* Removes the small islands of a picture of palette indices. It runs on the host for every device.
 */
#pragma once

#include "gpu/core/buffer.h"
#include "gpu/core/watch.h"

/* Where a pixel must be either inked or bare, it is inked from this opacity on, of 255. */
#define SC_INKED_OPACITY 128

/* Returns a copy in which every 4-connected island of fewer than `least_area` pixels has taken the
 * index that it shares most border with, small ones first. Only an island without a visible
 * neighbour stays. That holds among the inked pixels alone, too. `alpha` may be NULL.
 *
 * Returns NULL if cancelled or if the device fails. */
ScBuffer *sc_despeckle (const ScBuffer *indices, const ScBuffer *alpha, int least_area,
                        const ScWatch *watch);
