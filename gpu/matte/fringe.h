/* Takes the old background's colour out of the soft edge. */
#pragma once

#include "gpu/matte/solve.h"

/* The size at which the band was found. */
typedef struct
{
  const ScEdgeRun *run;
  const ScMatting *matting;
  ScPairs pairs;
} ScFringeSource;

/* Returns `image` with the object's own colours in the band of `matting`, which has its size. NULL
 * if cancelled. */
ScBuffer *sc_fringe_clean (const ScFringeSource *source, const ScBuffer *image,
                           const ScMatting *matting);
