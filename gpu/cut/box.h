/* Finding the object in a box, as in GrabCut (Rother, Kolmogorov and Blake, 2004). */
#pragma once

#include "gpu/cut/features.h"

/* Returns `seeds` with background outside the box, and with object seeds in the core of `guess`, a
 * coarse mask that may be NULL. */
ScBuffer *sc_box_seeds (const ScBuffer *seeds, ScRect box, const ScBuffer *guess);

/* Cuts and refits a few times, starting from inside against outside. `features` and `seeds` are
 * coarse, and `box` is in their pixels. Returns a mask with a core, or NULL if cancelled or failed.
 */
ScBuffer *sc_box_guess (ScFeatures *features, const ScBuffer *seeds, ScRect box,
                        const ScWatch *watch);

/* The cells of a coarse grid that a box touches. */
ScRect sc_box_reduce (ScRect box, ScRect whole, ScRect coarse);
