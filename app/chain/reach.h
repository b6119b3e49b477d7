/* How far a correction of an imported mask may go. Left to colors, one dab on a dark sleeve can
 * take the whole coat. */
#pragma once

#include "app/document/prompts.h"

/* Adds seeds that hold the object's mask, except round the `marks` that contradict it. With
 * `may_gain`, only its inside is held. */
void sc_reach_hold_mask (ScMarks *marks, const ScPrompts *prompts, ScRect image, gboolean may_gain);
