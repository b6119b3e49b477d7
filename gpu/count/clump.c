#include "gpu/count/clump.h"

#include <string.h>

#include "gpu/core/host-memory.h"
#include "gpu/count/basins.h"

/* These two are shares of an example's area. */
#define LARGEST_HOLE 0.7
#define SMALLEST_PART 0.3
/* Of the likeness in the relief, beside the distance from the outline in radii. */
#define LIKENESS_WEIGHT 0.7f
#define USUAL_DIP 0.13
/* A chamfer's steps, with the least error against the true distance. */
#define STRAIGHT 0.955f
#define DIAGONAL 1.369f

static ScRegion *
fill_holes (const ScLikeness *likeness, ScRegion *clump)
{
  /* With one span a row it has none. */
  if (clump->n_spans == clump->bounds.height)
    return sc_region_ref (clump);

  g_autoptr (ScRegion) box = sc_region_new_rect (clump->bounds);
  g_autoptr (ScRegion) rest = sc_region_subtract (box, clump);
  g_autoptr (GPtrArray) gaps = sc_region_split (rest);
  ScRect bounds = clump->bounds,
         inner = { bounds.x + 1, bounds.y + 1, bounds.width - 2, bounds.height - 2 };
  GArray *spans = sc_spans_new ();

  sc_spans_add_region (spans, clump);
  for (guint i = 0; i < gaps->len; i++)
    {
      const ScRegion *gap = gaps->pdata[i];

      if ((double) gap->area <= LARGEST_HOLE * sc_lesson_area (&likeness->lesson)
          && sc_rect_equal (sc_rect_intersect (gap->bounds, inner), gap->bounds))
        sc_spans_add_region (spans, gap);
    }
  return sc_region_new (spans);
}

/* `direction` is 1 or -1. */
static void
sweep_distances (float *depths, ScRect area, int direction)
{
  int row = direction * area.width, count = area.width * (area.height - 2) - 2;
  int first = direction > 0 ? area.width + 1 : area.width + count;

  for (int i = 0, at = first; i < count; i++, at += direction)
    if (depths[at] > 0)
      depths[at] = sc_minf (
          sc_minf (depths[at],
                   sc_minf (depths[at - row] + STRAIGHT,
                            sc_minf (depths[at - row - 1], depths[at - row + 1]) + DIAGONAL)),
          depths[at - direction] + STRAIGHT);
}

static void
build_relief (const ScLikeness *likeness, const ScRegion *clump, ScRect area, float *heights)
{
  float per_radius = (float) (1 / likeness->lesson.radius);

  for (const ScSpan *span = clump->spans; span < clump->spans + clump->n_spans; span++)
    for (int x = span->left; x < span->end; x++)
      heights[sc_index (x - area.x, span->y - area.y, area.width)] = G_MAXUINT16;
  sweep_distances (heights, area, 1);
  sweep_distances (heights, area, -1);

  for (const ScSpan *span = clump->spans; span < clump->spans + clump->n_spans; span++)
    for (int x = span->left; x < span->end; x++)
      {
        ptrdiff_t pixel = sc_index (x, span->y, likeness->width);
        float *height = &heights[sc_index (x - area.x, span->y - area.y, area.width)];
        float share = (float) MAX (likeness->soft[pixel], 0)
                      / (float) MAX (likeness->peak[pixel], SC_LIKENESS_ONE / 2);

        *height = *height * per_radius + LIKENESS_WEIGHT * share;
      }
}

static void
collect (const ScRegion *clump, ScRect area, const int *numbers, int highest, GPtrArray *parts)
{
  g_autofree GArray **spans = g_new0 (GArray *, highest + 1);

  for (const ScSpan *span = clump->spans; span < clump->spans + clump->n_spans; span++)
    for (int left = span->left, end; left < span->end; left = end)
      {
        const int *run = numbers + sc_index (left - area.x, span->y - area.y, area.width);

        for (end = left + 1; end < span->end && run[end - left] == *run;)
          end++;
        if (spans[*run] == NULL)
          spans[*run] = sc_spans_new ();
        sc_spans_add (spans[*run], span->y, left, end);
      }
  for (int number = 1; number <= highest; number++)
    if (spans[number] != NULL)
      g_ptr_array_add (parts, sc_region_new (spans[number]));
}

GPtrArray *
sc_clump_split (const ScLikeness *likeness, ScRegion *clump, double splitting)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_region_unref);
  g_autoptr (ScRegion) whole = fill_holes (likeness, clump);
  double least_area = SMALLEST_PART * sc_lesson_area (&likeness->lesson);

  if (splitting == 0 || (double) whole->area < 2 * least_area)
    {
      g_ptr_array_add (parts, g_steal_pointer (&whole));
      return g_steal_pointer (&parts);
    }

  ScRect bounds = whole->bounds,
         area = { bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2 };
  gsize count = (gsize) area.width * area.height;
  g_autofree float *heights = sc_host_allocate (count * (sizeof (float) + sizeof (int)));
  if (heights == NULL)
    return NULL;

  int *numbers = (int *) (heights + count);
  memset (heights, 0, count * sizeof *heights);
  build_relief (likeness, whole, area, heights);

  ScRelief relief = { area.width, area.height, heights,
                      (float) (USUAL_DIP * pow (8, 1 - 2 * splitting)), least_area };
  collect (whole, area, numbers, sc_basins_find (&relief, numbers), parts);
  return g_steal_pointer (&parts);
}
