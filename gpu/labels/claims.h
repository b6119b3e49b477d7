/* From the objects' own cuts, which may overlap, to labels, which do not. */
#pragma once

#include "gpu/labels/labels.h"

/* How strongly an object pulls, as floats on a grid over the image of at most this side. The grid
 * is coarse, so that two objects meet in a line and not in speckles. */
#define SC_PULL_SIDE 128

typedef struct
{
  int id;
  ScRegion *region;
  GBytes *pull; /* NULL is stronger than any */
} ScClaim;

/* A pixel that several claim goes to the strongest pull, and then to the lowest id. `claims` come
 * by rising id, and each gets a label. */
ScLabels *sc_claims_settle (const ScClaim *claims, int count, int width, int height);
