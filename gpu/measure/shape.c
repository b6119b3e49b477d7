#include "gpu/measure/shape.h"

/* In half pixels. */
typedef struct
{
  gint64 x, y;
} Corner;

static void
measure_moments (const ScRegion *region, const double spacing[2], ScShape *shape)
{
  double area = (double) region->area, x = 0, y = 0, xx = 0, xy = 0, yy = 0;

  for (const ScSpan *span = region->spans; span < region->spans + region->n_spans; span++)
    {
      x += (span->end - span->left) * ((span->left + span->end - 1) / 2.0);
      y += (span->end - span->left) * (double) span->y;
    }
  x /= area;
  y /= area;
  for (const ScSpan *span = region->spans; span < region->spans + region->n_spans; span++)
    {
      double length = span->end - span->left, across = (span->left + span->end - 1) / 2.0 - x,
             down = span->y - y;

      xx += length * (across * across + (length * length - 1) / 12);
      xy += length * across * down;
      yy += length * down * down;
    }
  xx *= spacing[0] * spacing[0] / area;
  xy *= spacing[0] * spacing[1] / area;
  yy *= spacing[1] * spacing[1] / area;

  double major = (xx + yy) / 2 + hypot ((xx - yy) / 2, xy), minor = fmax (xx + yy - major, 0);
  shape->centroid_x = x * spacing[0];
  shape->centroid_y = y * spacing[1];
  shape->major_axis = 4 * sqrt (major);
  shape->minor_axis = 4 * sqrt (minor);
  shape->eccentricity = major > 0 ? sqrt (fmax (1 - minor / major, 0)) : 0;
}

static ScRegion *
shift (const ScRegion *region, int dy)
{
  GArray *spans = sc_spans_new ();

  for (const ScSpan *span = region->spans; span < region->spans + region->n_spans; span++)
    if (span->y + dy >= 0)
      sc_spans_add (spans, span->y + dy, span->left, span->end);
  return sc_region_new (spans);
}

/* The pixels that lack one of their four neighbours. */
static ScRegion *
find_rim (const ScRegion *region)
{
  GArray *spans = sc_spans_new ();

  for (const ScSpan *span = region->spans; span < region->spans + region->n_spans; span++)
    sc_spans_add (spans, span->y, span->left + 1, span->end - 1);

  g_autoptr (ScRegion) inner = sc_region_new (spans), up = shift (region, -1),
                       down = shift (region, 1);
  sc_region_take (&inner, sc_region_intersect (inner, up));
  sc_region_take (&inner, sc_region_intersect (inner, down));
  return sc_region_subtract ((ScRegion *) region, inner);
}

/* After Benkrid and Crookes: a rim pixel's share of the outline follows from its neighbours on the
 * rim. */
static double
weigh_rim_pixel (int straight, int diagonal)
{
  if ((straight == 2 || straight == 3) && diagonal <= 2)
    return 1;
  if ((straight == 0 && diagonal == 2) || (straight == 1 && diagonal == 3))
    return G_SQRT2;
  return straight == 1 && (diagonal == 1 || diagonal == 2) ? (1 + G_SQRT2) / 2 : 0;
}

static double
measure_perimeter (const ScRegion *region)
{
  g_autoptr (ScRegion) rim = find_rim (region);
  double length = 0;

  for (const ScSpan *span = rim->spans; span < rim->spans + rim->n_spans; span++)
    for (int x = span->left; x < span->end; x++)
      {
        int straight = (x > span->left) + (x < span->end - 1), diagonal = 0;

        for (int y = span->y - 1; y <= span->y + 1; y += 2)
          {
            straight += sc_region_contains (rim, x, y);
            diagonal += sc_region_contains (rim, x - 1, y) + sc_region_contains (rim, x + 1, y);
          }
        length += weigh_rim_pixel (straight, diagonal);
      }
  return length;
}

/* Keeps the chain convex towards low x. Corners come by rising y. */
static void
extend_chain (GArray *chain, Corner corner)
{
  while (chain->len > 0)
    {
      Corner last = g_array_index (chain, Corner, chain->len - 1);
      Corner before = g_array_index (chain, Corner, chain->len - MIN (chain->len, 2));

      if (last.y == corner.y && last.x <= corner.x)
        return;
      if (last.y != corner.y
          && (chain->len == 1
              || (last.x - before.x) * (corner.y - before.y)
                     < (corner.x - before.x) * (last.y - before.y)))
        break;
      g_array_set_size (chain, chain->len - 1);
    }
  g_array_append_val (chain, corner);
}

/* The hull goes round the middles of the pixels' sides. This sums, over its rows, the first column
 * inside it. A `side` of -1 mirrors the region first. */
static gint64
sum_hull_side (const ScRegion *region, int side)
{
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (Corner));
  const ScSpan *spans = region->spans;
  gint64 sum = 0;

  for (int i = 0; i < region->n_spans; i++)
    if (side > 0 ? i == 0 || spans[i - 1].y != spans[i].y
                 : i == region->n_spans - 1 || spans[i + 1].y != spans[i].y)
      {
        gint64 x = 2L * (side > 0 ? spans[i].left : 1 - spans[i].end), y = 2L * spans[i].y;

        extend_chain (chain, (Corner){ x, y - 1 });
        extend_chain (chain, (Corner){ x - 1, y });
        extend_chain (chain, (Corner){ x, y + 1 });
      }

  const Corner *from = &g_array_index (chain, Corner, 0);
  for (gint64 y = from->y + 1; y < g_array_index (chain, Corner, chain->len - 1).y; y += 2)
    {
      while (from[1].y < y)
        from++;

      gint64 rise = from[1].y - from->y;
      gint64 scaled = from->x * rise + (from[1].x - from->x) * (y - from->y);
      sum += scaled / (2 * rise) + (scaled % (2 * rise) > 0);
    }
  return sum;
}

ScShape
sc_shape_measure (const ScRegion *region, const double spacing[2])
{
  gint64 hull = region->bounds.height - sum_hull_side (region, 1) - sum_hull_side (region, -1);
  ScShape shape = {
    .area = (double) region->area * spacing[0] * spacing[1],
    .perimeter = measure_perimeter (region) * sqrt (spacing[0] * spacing[1]),
    .solidity = (double) region->area / (double) hull,
  };

  measure_moments (region, spacing, &shape);
  return shape;
}
