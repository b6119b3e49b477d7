#include "app/formats/dataset/outline.h"

/* Each span starts as a clockwise ring of two sides: up its left end and down its right. Joining
 * two spans that touch merges their rings, and a join that would close a circle is left out. */
#define LEFT_SIDE(span) ((span) + (span))
#define RIGHT_SIDE(span) (LEFT_SIDE (span) + 1)
#define VISITED (-1)

/* Among how many vertices the shortest bridges are sought, besides one for each polygon. */
#define MOST_PIERS 8192

static int
find_root (int *parents, int span)
{
  while (parents[span] != span)
    span = parents[span] = parents[parents[span]];
  return span;
}

/* Returns each side's successor. */
static int *
link_sides (const ScRegion *region, gboolean *has_holes)
{
  const ScSpan *spans = region->spans;
  int *next = g_new0 (int, 2 * (gsize) region->n_spans);
  g_autofree int *parents = g_new0 (int, region->n_spans);

  for (int below = 0, first = 0; below < region->n_spans; below++)
    {
      ScSpan span = spans[below];
      int before_right = LEFT_SIDE (below);

      parents[below] = below;
      next[LEFT_SIDE (below)] = RIGHT_SIDE (below);
      next[RIGHT_SIDE (below)] = LEFT_SIDE (below);
      while (spans[first].y < span.y - 1
             || (spans[first].y == span.y - 1 && spans[first].end <= span.left))
        first++;
      for (int above = first; spans[above].y < span.y && spans[above].left < span.end; above++)
        if (find_root (parents, above) == find_root (parents, below))
          *has_holes = TRUE;
        else
          {
            parents[find_root (parents, below)] = find_root (parents, above);
            next[before_right] = next[RIGHT_SIDE (above)];
            next[RIGHT_SIDE (above)] = RIGHT_SIDE (below);
            before_right = RIGHT_SIDE (above);
          }
    }
  return next;
}

static double
locate_side (const ScRegion *region, int side, double inset)
{
  ScSpan span = region->spans[side / 2];

  return side % 2 == 0 ? span.left + inset : span.end - inset;
}

static GArray *
follow_ring (const ScRegion *region, int *next, int side, double inset)
{
  GArray *polygon = sc_polygon_new ();

  while (next[side] != VISITED)
    {
      int following = next[side], row_edge = region->spans[side / 2].y + side % 2;
      double from = locate_side (region, side, inset), to = locate_side (region, following, inset),
             y = row_edge + (to > from ? inset : -inset);

      if (from != to)
        {
          sc_polygon_add (polygon, from, y);
          sc_polygon_add (polygon, to, y);
        }
      next[side] = VISITED;
      side = following;
    }
  return polygon;
}

GPtrArray *
sc_outline_trace (const ScRegion *region, double inset, gboolean *has_holes)
{
  GPtrArray *polygons = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  gboolean found_holes = FALSE;
  g_autofree int *next = region != NULL ? link_sides (region, &found_holes) : NULL;

  for (int span = 0; region != NULL && span < region->n_spans; span++)
    if (next[LEFT_SIDE (span)] != VISITED)
      g_ptr_array_add (polygons, follow_ring (region, next, LEFT_SIDE (span), inset));
  if (has_holes != NULL)
    *has_holes = found_holes;
  return polygons;
}

typedef struct
{
  ScVertex at;
  guint next;
} Link;

/* A vertex at which a bridge may end, with the nearest one of the polygons that are joined. */
typedef struct
{
  guint link, polygon, nearest;
  double distance; /* squared */
} Pier;

static void
add_ring (GArray *chain, GArray *piers, const GArray *polygon, guint number, guint stride)
{
  guint first = chain->len;

  for (guint i = 0; i < polygon->len; i++)
    {
      g_array_append_vals (
          chain, &(Link){ sc_polygon_at (polygon, i), first + (i + 1) % polygon->len }, 1);
      if (i % stride == 0)
        g_array_append_vals (piers, &(Pier){ first + i, number, 0, G_MAXDOUBLE }, 1);
    }
}

/* Removes a polygon's piers, and offers them to the rest. */
static void
take_piers (GArray *piers, const GArray *chain, guint polygon)
{
  for (guint i = piers->len; i-- > 0;)
    {
      Pier taken = g_array_index (piers, Pier, i);

      if (taken.polygon != polygon)
        continue;
      g_array_remove_index_fast (piers, i);
      for (Pier *pier = (Pier *) piers->data; pier < (Pier *) piers->data + piers->len; pier++)
        {
          ScVertex one = g_array_index (chain, Link, taken.link).at,
                   other = g_array_index (chain, Link, pier->link).at;
          double distance =
              (one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y);

          if (distance < pier->distance)
            *pier = (Pier){ pier->link, pier->polygon, taken.link, distance };
        }
    }
}

/* Each end goes on to a copy of the other, so that the two rings become one. */
static void
add_bridge (GArray *chain, guint one, guint other)
{
  Link copies[] = { g_array_index (chain, Link, other), g_array_index (chain, Link, one) };

  g_array_index (chain, Link, one).next = chain->len;
  g_array_index (chain, Link, other).next = chain->len + 1;
  g_array_append_vals (chain, copies, 2);
}

/* Readers that paint outlines paint the bridges too, so these form a minimum spanning tree. */
GArray *
sc_outline_join (const GPtrArray *polygons)
{
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (Link));
  g_autoptr (GArray) piers = g_array_new (FALSE, FALSE, sizeof (Pier));
  GArray *joined = sc_polygon_new ();
  guint total = 0;

  for (guint i = 0; i < polygons->len; i++)
    total += ((const GArray *) polygons->pdata[i])->len;
  for (guint i = 0; i < polygons->len; i++)
    add_ring (chain, piers, polygons->pdata[i], i, total / MOST_PIERS + 1);
  for (guint polygon = 0, bridges = 0; bridges + 1 < polygons->len; bridges++)
    {
      take_piers (piers, chain, polygon);

      Pier best = g_array_index (piers, Pier, 0);

      for (guint i = 1; i < piers->len; i++)
        if (g_array_index (piers, Pier, i).distance < best.distance)
          best = g_array_index (piers, Pier, i);
      add_bridge (chain, best.nearest, best.link);
      polygon = best.polygon;
    }
  for (guint link = 0; joined->len < chain->len; link = g_array_index (chain, Link, link).next)
    g_array_append_val (joined, g_array_index (chain, Link, link).at);
  return joined;
}
