/* Sets of pixels on the host, as spans of rows. An object's mask costs its outline this way, and
 * not its area. Regions are immutable, and NULL is the empty one in every argument and result. */
#pragma once

#include <glib.h>

#include "gpu/core/portable.h"

G_BEGIN_DECLS

typedef struct
{
  uint16_t y, left, end;
} ScSpan;

typedef struct
{
  ScRect bounds;
  gint64 area;
  int n_spans;
  ScSpan *spans; /* in reading order; no two touch */
} ScRegion;

GArray *sc_spans_new (void);
void sc_spans_add (GArray *spans, int y, int left, int end);
void sc_spans_add_region (GArray *spans, const ScRegion *region);

/* Takes over `spans`, which may overlap and come in any order. */
ScRegion *sc_region_new (GArray *spans);
ScRegion *sc_region_new_rect (ScRect rect);
/* The pixels that have `value`, in a plane that covers `area`. */
ScRegion *sc_region_new_from_plane (const guint8 *plane, ScRect area, guint8 value);

ScRegion *sc_region_ref (ScRegion *region);
void sc_region_unref (ScRegion *region);
/* Releases *slot and stores `region` there, taking over the caller's reference. */
void sc_region_take (ScRegion **slot, ScRegion *region);

gboolean sc_region_equal (const ScRegion *one, const ScRegion *other);
gboolean sc_region_contains (const ScRegion *region, int x, int y);
/* Whether it touches the border of an image of that size. */
gboolean sc_region_is_on_border (const ScRegion *region, int width, int height);

ScRegion *sc_region_unite (ScRegion *one, ScRegion *other);
/* These two take time by the size of `one`. */
ScRegion *sc_region_intersect (const ScRegion *one, const ScRegion *other);
ScRegion *sc_region_subtract (ScRegion *one, const ScRegion *other);

/* The 8-connected parts, largest first. */
GPtrArray *sc_region_split (const ScRegion *region);

/* `plane` covers `area`, which holds the region. */
void sc_region_paint (const ScRegion *region, guint8 *plane, ScRect area, guint8 value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScRegion, sc_region_unref)

G_END_DECLS
