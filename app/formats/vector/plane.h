/* A picture of flat areas. Higher values are drawn later, and 0 is not drawn. */
#pragma once

#include <glib.h>

#include "gpu/core/portable.h"

#define SC_OUTSIDE (-1)

typedef struct
{
  int width, height;
  uint16_t *values;
} ScValuePlane;

static inline int
sc_value_at (const ScValuePlane *plane, int x, int y)
{
  return x >= 0 && y >= 0 && x < plane->width && y < plane->height
             ? plane->values[sc_index (x, y, plane->width)]
             : SC_OUTSIDE;
}
