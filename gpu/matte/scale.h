/* A large image is solved at a reduced size first. That bounds the search for the band, and lets
 * one set of constants serve every size. */
#pragma once

#include "gpu/matte/solve.h"

/* Reduces `small`, which is a copy of `run`. Returns FALSE if the image is small as it is. */
gboolean sc_scale_reduce (const ScEdgeRun *run, const ScBuffer *image, ScEdgeRun *small);

/* Solves at full size, wherever the reduced matte differs from the cut. Returns FALSE if cancelled
 * or if the device fails. */
gboolean sc_scale_enlarge (const ScEdgeRun *run, const ScEdgeRun *small, const ScMatting *solved,
                           ScMatting *matting);
