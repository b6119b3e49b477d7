/* Keeps a correction from reaching what it was not drawn on. */
#pragma once

#include "gpu/sam/marks.h"

/* Puts the `earlier` logits back into `proposed`, except where they turn to the label of `stroke`
 * in a patch that touches it. Returns how much change that has undone, as a share of both masks'
 * union. */
float sc_sam_confine_change (const ScSamMarks *stroke, const float *earlier, float *proposed);
