/* Thin parts that the cut left on a plain backdrop. A stem has colours that no stroke has seen, and
 * the empty backdrop is nearer to it than any stroke, so the cut gives it away. */
#pragma once

#include "gpu/matte/run.h"

/* Gives the run a cut that has them, if there are any. */
void sc_stems_restore (ScEdgeRun *run);
