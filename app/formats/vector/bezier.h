/* Fits lines and cubic curves to the points along a border: by least squares, and in two halves
 * where that misses a point. */
#pragma once

#include "app/formats/vector/path.h"

typedef struct
{
  ScVector place;
  ScVector tangent; /* of length 1; zero at a corner */
} ScKnot;

static inline ScVector
sc_vector_step (ScVector from, ScVector direction, double length)
{
  return (ScVector){ from.x + length * direction.x, from.y + length * direction.y };
}

static inline ScVector
sc_vector_between (ScVector from, ScVector to)
{
  return sc_vector_step (to, from, -1);
}

static inline double
sc_vector_dot (ScVector one, ScVector other)
{
  return one.x * other.x + one.y * other.y;
}

static inline double
sc_vector_cross (ScVector one, ScVector other)
{
  return one.x * other.y - one.y * other.x;
}

/* Where a smooth curve passes `point`, judged by up to `reach` points on each side of it. */
ScKnot sc_bezier_find_knot (const ScVector *point, int reach);

/* Appends the ScSegment that lead from one knot to the other, past `points`. */
void sc_bezier_fit (ScKnot from, const ScVector *points, int count, ScKnot to, GArray *segments);
