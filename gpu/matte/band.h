/* Finds the unknown band by solving in it: it opens where the matte comes out soft, and closes
 * where it comes out hard. */
#pragma once

#include "gpu/matte/solve.h"

/* Leaves the last band's matte in `matting`, and its samples in `pairs`. Returns FALSE if cancelled
 * or if the device fails. */
gboolean sc_band_solve (const ScEdgeRun *run, ScMatting *matting, ScPairs *pairs);
