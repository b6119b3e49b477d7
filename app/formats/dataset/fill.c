#include "app/formats/dataset/fill.h"

#include <math.h>

#include "app/formats/labels/runs.h"

#define MOST_CROSSINGS 2e7
/* A pixel's centre lies between the fine grid's lines BEFORE_CENTRE and BEFORE_CENTRE + 1. */
#define FINE 5
#define BEFORE_CENTRE 2

typedef struct
{
  int x, y;
} Node;

gboolean
sc_fill_is_feasible (const GArray *polygon, int width, int height)
{
  double crossings = 0;

  for (guint i = 0; i < polygon->len; i++)
    {
      ScVertex from = sc_polygon_at (polygon, i), to = sc_polygon_at (polygon, i + 1);

      crossings += MIN (fabs (to.x - from.x), width) + MIN (fabs (to.y - from.y), height);
    }
  return crossings <= MOST_CROSSINGS;
}

static Node
to_fine_grid (ScVertex vertex)
{
  return (Node){ (int) (FINE * vertex.x + 0.5), (int) (FINE * vertex.y + 0.5) };
}

static int
step_along (int start, double slope, int steps)
{
  return (int) (start + slope * steps + 0.5);
}

/* The upper of the two fine rows between which an edge gets from column `x` to the next. */
static int
find_crossing (Node left, Node right, int x)
{
  if (right.x - left.x >= ABS (right.y - left.y))
    {
      double slope = (double) (right.y - left.y) / (right.x - left.x);

      return step_along (left.y, slope, x - left.x + (slope < 0));
    }

  Node top = left.y < right.y ? left : right, bottom = left.y < right.y ? right : left;
  double slope = (double) (bottom.x - top.x) / (bottom.y - top.y);
  int before = 0, after = bottom.y - top.y;

  while (after - before > 1)
    {
      int middle = (before + after) / 2;

      *((step_along (top.x, slope, middle) <= x) == (slope > 0) ? &before : &after) = middle;
    }
  return top.y + before;
}

static int
compare_ints (gconstpointer one, gconstpointer other)
{
  return *(const int *) one - *(const int *) other;
}

ScRegion *
sc_fill_centres (const GArray *polygon, int width, int height)
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (int));
  ScRegion *region = NULL;

  for (guint i = 0; i < polygon->len; i++)
    {
      Node from = to_fine_grid (sc_polygon_at (polygon, i)),
           to = to_fine_grid (sc_polygon_at (polygon, i + 1));
      Node left = from.x < to.x ? from : to, right = from.x < to.x ? to : from;

      for (int x = MAX (left.x + BEFORE_CENTRE, 0) / FINE;
           x < width && FINE * x + BEFORE_CENTRE < right.x; x++)
        {
          int y = (find_crossing (left, right, FINE * x + BEFORE_CENTRE) + BEFORE_CENTRE) / FINE;

          g_array_append_vals (changes, &(int){ x * height + CLAMP (y, 0, height) }, 1);
        }
    }

  /* The distances between the changes are run lengths. */
  g_array_append_vals (changes, &(int){ width * height }, 1);
  g_array_sort (changes, compare_ints);
  for (guint i = changes->len - 1; i > 0; i--)
    g_array_index (changes, int, i) -= g_array_index (changes, int, i - 1);
  sc_runs_to_region ((const int *) changes->data, changes->len,
                     (ScRunGrid){ width, height, SC_RUNS_DOWN_COLUMNS }, &region);
  return region;
}

/* From `first` to `last`, both included. */
static void
add_pixels (GArray *spans, int y, int first, int last, int width, int height)
{
  if (y >= 0 && y < height)
    sc_spans_add (spans, y, MAX (first, 0), MIN (last + 1, width));
}

static Node
to_pixel (ScVertex vertex)
{
  return (Node){ (int) vertex.x, (int) vertex.y };
}

static int
compare_crossings (gconstpointer first, gconstpointer second)
{
  const ScVertex *one = first, *other = second;

  return one->y != other->y ? (one->y > other->y) - (one->y < other->y)
                            : (one->x > other->x) - (one->x < other->x);
}

/* An edge counts in the row of only one of its ends, so that each row has pairs of crossings. */
static void
fill_rows (GArray *spans, const GArray *polygon, gboolean lower_ends, int width, int height)
{
  g_autoptr (GArray) crossings = sc_polygon_new ();

  for (guint i = 0; i < polygon->len; i++)
    {
      Node from = to_pixel (sc_polygon_at (polygon, i)),
           to = to_pixel (sc_polygon_at (polygon, i + 1));

      if (from.y == to.y)
        add_pixels (spans, from.y, MIN (from.x, to.x), MAX (from.x, to.x), width, height);
      for (int y = MAX (MIN (from.y, to.y) + lower_ends, 0);
           y < MIN (MAX (from.y, to.y) + lower_ends, height); y++)
        sc_polygon_add (crossings,
                        from.x + (double) (y - from.y) * (to.x - from.x) / (to.y - from.y), y);
    }
  g_array_sort (crossings, compare_crossings);
  for (guint i = 0; i + 1 < crossings->len; i += 2)
    add_pixels (spans, (int) sc_polygon_at (crossings, i).y,
                (int) floor (sc_polygon_at (crossings, i).x + 0.5),
                (int) ceil (sc_polygon_at (crossings, i + 1).x - 0.5), width, height);
}

ScRegion *
sc_fill_inclusive (const GArray *polygon, int width, int height)
{
  GArray *spans = sc_spans_new ();

  fill_rows (spans, polygon, FALSE, width, height);
  fill_rows (spans, polygon, TRUE, width, height);
  return sc_region_new (spans);
}

ScRegion *
sc_fill_rectangle (ScVertex corner, ScVertex opposite, int width, int height)
{
  Node one = to_pixel (corner), other = to_pixel (opposite);
  ScRect rect = { MIN (one.x, other.x), MIN (one.y, other.y), ABS (one.x - other.x) + 1,
                  ABS (one.y - other.y) + 1 };

  return sc_region_new_rect (sc_rect_intersect (rect, (ScRect){ 0, 0, width, height }));
}

ScRegion *
sc_fill_circle (ScVertex centre, ScVertex on_rim, int width, int height)
{
  double radius = hypot (on_rim.x - centre.x, on_rim.y - centre.y);
  Node first = to_pixel ((ScVertex){ centre.x - radius, centre.y - radius }),
       last = to_pixel ((ScVertex){ centre.x + radius, centre.y + radius });
  double middle = (first.x + last.x) / 2.0;
  GArray *spans = sc_spans_new ();

  /* The ellipse that fills the pixels from `first` to `last`. */
  for (int y = MAX (first.y, 0); y <= MIN (last.y, height - 1); y++)
    {
      double sine = (2.0 * y - first.y - last.y) / (last.y - first.y + 1),
             reach = sqrt (1 - sine * sine) * (last.x - first.x + 1) / 2;

      add_pixels (spans, y, (int) ceil (middle - reach), (int) floor (middle + reach), width,
                  height);
    }
  return sc_region_new (spans);
}
