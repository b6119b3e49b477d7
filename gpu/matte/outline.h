/* How far each pixel is from the cut's outline, and moving that outline. */
#pragma once

#include "gpu/matte/run.h"

/* The tiles within `reach` pixels of the outline. */
ScTiles sc_outline_tiles (const ScEdgeRun *run, int reach);
/* Squared distances to the other side, and SC_FAR beyond `reach`, which is under 255. */
const uint16_t *sc_outline_measure (const ScEdgeRun *run, int reach);

/* A negative `grow` shrinks the side that is kept. */
ScBuffer *sc_outline_grow_mask (const ScEdgeRun *run, int grow);
void sc_outline_grow_matte (const ScEdgeRun *run, int grow, ScBuffer **matte);
