#include "app/chain/reach.h"

#include <math.h>

/* Of the side of a square with the mask's area. */
#define REACH_SHARE 0.25
#define LEAST_REACH 16.0
/* The reach is measured on a grid, so that it costs the same at any size. */
#define CELLS_A_REACH 16

static ScRegion *
find_cells (const ScRegion *region, int cell)
{
  GArray *spans = sc_spans_new ();

  for (int i = 0; region != NULL && i < region->n_spans; i++)
    sc_spans_add (spans, region->spans[i].y / cell, region->spans[i].left / cell,
                  (region->spans[i].end - 1) / cell + 1);
  return sc_region_new (spans);
}

static ScRegion *
grow (const ScRegion *region, int radius, int width, int height)
{
  GArray *spans = sc_spans_new ();

  for (int i = 0; region != NULL && i < region->n_spans; i++)
    {
      ScSpan span = region->spans[i];

      for (int y = MAX (span.y - radius, 0); y < MIN (span.y + radius + 1, height); y++)
        {
          int half = (int) sqrt (radius * radius - (y - span.y) * (y - span.y));

          sc_spans_add (spans, y, MAX (span.left - half, 0), MIN (span.end + half, width));
        }
    }
  return sc_region_new (spans);
}

static ScRegion *
surround (const ScRegion *region, double reach, ScRect image)
{
  int cell = MAX ((int) (reach / CELLS_A_REACH), 1);
  g_autoptr (ScRegion) cells = find_cells (region, cell);
  g_autoptr (ScRegion) grown = grow (cells, (int) (reach / cell), (image.width - 1) / cell + 1,
                                     (image.height - 1) / cell + 1);
  GArray *spans = sc_spans_new ();

  for (int i = 0; grown != NULL && i < grown->n_spans; i++)
    {
      ScSpan span = grown->spans[i];

      for (int y = span.y * cell; y < MIN ((span.y + 1) * cell, image.height); y++)
        sc_spans_add (spans, y, span.left * cell, MIN (span.end * cell, image.width));
    }
  return sc_region_new (spans);
}

/* Adds the part of `side` that is not `open`. */
static void
hold (ScRegion **seeds, ScRegion *side, const ScRegion *open)
{
  g_autoptr (ScRegion) held = sc_region_subtract (side, open);

  sc_region_take (seeds, sc_region_unite (*seeds, held));
}

void
sc_reach_hold_mask (ScMarks *marks, const ScPrompts *prompts, ScRect image, gboolean may_gain)
{
  double reach = MAX (REACH_SHARE * sqrt ((double) prompts->mask->area), LEAST_REACH);
  g_autoptr (ScRegion) added = sc_region_subtract (marks->object, prompts->mask);
  g_autoptr (ScRegion) removed = sc_region_intersect (marks->background, prompts->mask);
  g_autoptr (ScRegion) may_go = surround (removed, reach, image);
  g_autoptr (ScRegion) near_added = surround (added, reach, image);
  g_autoptr (ScRegion) may_come = sc_region_unite (near_added, prompts->undecided);
  g_autoptr (ScRegion) all = sc_region_new_rect (image);
  g_autoptr (ScRegion) outside = sc_region_subtract (all, prompts->mask);

  hold (&marks->object, prompts->mask, may_go);
  if (!may_gain)
    hold (&marks->background, outside, may_come);
}
