/* Traps, as printers call them: patches of an area's color under its later neighbours. Renderers
 * blend each shape's edge on its own, so even a shared border lets up to a quarter of what lies
 * beneath show through. A trap makes that one of the border's own two colors.
 *
 * Traps are squares of every power of two, each of the first value found in and around it. They
 * thus reach as far as there is room, and work at any zoom. */
#pragma once

#include "app/formats/vector/plane.h"

typedef struct
{
  int value;
  ScRect area; /* a pixel or more from any lower value */
} ScTrap;

/* Returns ScTrap by rising value, or NULL if memory is short. `rgb` has each value's color.
 * `ground` is the value that already lies under all others, or 0. */
GArray *sc_traps_place (const ScValuePlane *plane, const int *rgb, int ground);
