/* From a connected patch that is like the examples to the objects in it. */
#pragma once

#include "gpu/count/likeness.h"

/* `splitting` is from 0, for never, to 1. Returns the regions, or NULL if memory is short. */
GPtrArray *sc_clump_split (const ScLikeness *likeness, ScRegion *clump, double splitting);
