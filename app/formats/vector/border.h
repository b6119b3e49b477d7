/* Turns the pixel stairs between two areas into smooth curves that keep their corners. */
#pragma once

#include "app/formats/vector/path.h"

/* `stairs` are n_steps + 1 pixel corners, each a step from the last. The curves start and end where
 * they do, unless they are a `loop`, which meets no other border. Appends ScSegment, and returns
 * where they start. */
ScVector sc_border_smooth (const ScVector *stairs, int n_steps, gboolean loop, GArray *segments);
