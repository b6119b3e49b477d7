#pragma once

#include <glib.h>

/* Polygons are arrays of these. Pixel (x, y) reaches from x to x + 1, and from y to y + 1. */
typedef struct
{
  double x, y;
} ScVertex;

/* Readers refuse coordinates beyond this, so that the arithmetic on them fits an int. */
#define SC_MAX_COORDINATE 1e6

static inline GArray *
sc_polygon_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (ScVertex));
}

static inline void
sc_polygon_add (GArray *polygon, double x, double y)
{
  g_array_append_vals (polygon, &(ScVertex){ x, y }, 1);
}

/* The index goes round. */
static inline ScVertex
sc_polygon_at (const GArray *polygon, guint index)
{
  return g_array_index (polygon, ScVertex, index % polygon->len);
}
