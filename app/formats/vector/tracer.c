#include "app/formats/vector/tracer.h"

#include "app/formats/vector/border.h"
#include "gpu/core/host-memory.h"
#include "gpu/palette/islands.h"

/* Clockwise from east: a step, and the pixel on its right, from the corner where it starts. */
static const int step_x[4] = { 1, 0, -1, 0 }, step_y[4] = { 0, 1, 0, -1 };
static const int right_x[4] = { 0, -1, -1, 0 }, right_y[4] = { 0, 0, -1, -1 };

typedef struct
{
  int step;  /* where the border starts in its outline */
  int other; /* the value across it */
} Junction;

struct ScTracer
{
  ScValuePlane plane;
  ScIslands islands;
  int first_island[G_MAXUINT16 + 1]; /* by value; the others follow through the runs' `above` */
  guint8 *traced;                    /* whether each pixel's top side is */

  /* The outline at hand, and the border at hand. */
  GArray *corners, *junctions, *stairs, *segments;
};

/* Where two values cross as on a chessboard, the higher one is connected. Thin slanted lines, which
 * are drawn late, stay lines that way. */
static void
join_diagonals (ScTracer *tracer)
{
  const ScRun *runs = tracer->islands.runs;

  for (int run = 0; run + 1 < tracer->islands.n_runs && runs[run].below >= 0; run++)
    {
      int below = runs[run + 1].below;

      if (runs[run + 1].left == 0 || runs[below].left != runs[run].end
          || runs[below].value != runs[run].value || runs[below - 1].value != runs[run + 1].value)
        continue;
      if (runs[run].value > runs[run + 1].value)
        sc_islands_join (&tracer->islands, run, below);
      else
        sc_islands_join (&tracer->islands, run + 1, below - 1);
    }
}

static void
list_islands (ScTracer *tracer)
{
  memset (tracer->first_island, -1, sizeof tracer->first_island);
  for (int i = tracer->islands.n_runs - 1; i >= 0; i--)
    {
      ScRun *run = &tracer->islands.runs[i];

      if (run->parent != i)
        continue;
      run->above = tracer->first_island[run->value];
      tracer->first_island[run->value] = i;
    }
}

ScTracer *
sc_tracer_new (const ScValuePlane *plane)
{
  g_autoptr (ScTracer) tracer = g_new0 (ScTracer, 1);
  gsize pixels = (gsize) plane->width * plane->height;

  tracer->plane = *plane;
  tracer->corners = g_array_new (FALSE, FALSE, sizeof (ScVector));
  tracer->junctions = g_array_new (FALSE, FALSE, sizeof (Junction));
  tracer->stairs = g_array_new (FALSE, FALSE, sizeof (ScVector));
  tracer->segments = g_array_new (FALSE, FALSE, sizeof (ScSegment));
  tracer->traced = sc_host_allocate (pixels);
  if (tracer->traced == NULL
      || !sc_islands_init (&tracer->islands, plane->values, plane->width, plane->height))
    return NULL;

  memset (tracer->traced, FALSE, pixels);
  join_diagonals (tracer);
  list_islands (tracer);
  return g_steal_pointer (&tracer);
}

void
sc_tracer_free (ScTracer *tracer)
{
  sc_islands_clear (&tracer->islands);
  g_free (tracer->traced);
  g_array_unref (tracer->corners);
  g_array_unref (tracer->junctions);
  g_array_unref (tracer->stairs);
  g_array_unref (tracer->segments);
  g_free (tracer);
}

static int
value_on_right (const ScValuePlane *plane, int x, int y, int direction)
{
  return sc_value_at (plane, x + right_x[direction % 4], y + right_y[direction % 4]);
}

/* Walks round with the pixel's value on the right, from its top side. */
static void
walk (ScTracer *tracer, int first_x, int first_y)
{
  const ScValuePlane *plane = &tracer->plane;
  int x = first_x, y = first_y, direction = 0;
  int own = sc_value_at (plane, x, y), other = sc_value_at (plane, x, y - 1);

  g_array_set_size (tracer->corners, 0);
  g_array_set_size (tracer->junctions, 0);
  do
    {
      if (direction == 0)
        tracer->traced[sc_index (x, y, plane->width)] = TRUE;
      x += step_x[direction];
      y += step_y[direction];

      int right = value_on_right (plane, x, y, direction),
          left = value_on_right (plane, x, y, direction + 3);
      gboolean is_junction = (right != own && right != other) || (left != own && left != other)
                             || ((x == 0 || x == plane->width) && (y == 0 || y == plane->height));

      if (left == own && (right == own || (right == other && own > other)))
        direction = (direction + 3) % 4;
      else if (right != own)
        direction = (direction + 1) % 4;
      other = value_on_right (plane, x, y, direction + 3);

      if (is_junction)
        g_array_append_vals (tracer->junctions, &(Junction){ (int) tracer->corners->len, other },
                             1);
      g_array_append_vals (tracer->corners, &(ScVector){ x, y }, 1);
    }
  while (x != first_x || y != first_y || direction != 0);
}

static void
add_backwards (ScPath *path, ScVector start, const GArray *segments)
{
  for (int i = (int) segments->len - 1; i >= 0; i--)
    {
      const ScSegment *segment = &g_array_index (segments, ScSegment, i);

      sc_path_add (
          path, &(ScSegment){ segment->n_controls,
                              { segment->controls[segment->n_controls == 2], segment->controls[0] },
                              i > 0 ? segment[-1].end : start });
    }
}

/* The higher of two values smooths their border as it walks it, and the lower one takes that back.
 */
static void
add_border (ScTracer *tracer, int first, int n_steps, gboolean backwards, gboolean begins,
            ScPath *path)
{
  const ScVector *corners = (const ScVector *) tracer->corners->data;
  int count = (int) tracer->corners->len;
  gboolean loop = tracer->junctions->len == 0;
  ScVector *stairs = (ScVector *) g_array_set_size (tracer->stairs, n_steps + 1)->data;

  for (int i = 0; i <= n_steps; i++)
    stairs[backwards ? n_steps - i : i] = corners[(first + i) % count];
  g_array_set_size (tracer->segments, 0);

  ScVector start = sc_border_smooth (stairs, n_steps, loop, tracer->segments);
  if (begins)
    sc_path_move (path, loop ? start : corners[first]);
  if (backwards)
    add_backwards (path, start, tracer->segments);
  else
    for (guint i = 0; i < tracer->segments->len; i++)
      sc_path_add (path, &g_array_index (tracer->segments, ScSegment, i));
}

/* Both sides of a loop must start at the same corner. */
static int
find_top_left (const GArray *list)
{
  const ScVector *corners = (const ScVector *) list->data;
  guint best = 0;

  for (guint i = 1; i < list->len; i++)
    if (corners[i].y < corners[best].y
        || (corners[i].y == corners[best].y && corners[i].x < corners[best].x))
      best = i;
  return (int) best;
}

static void
add_outline (ScTracer *tracer, int x, int y, ScPath *path)
{
  walk (tracer, x, y);

  const Junction *junctions = (const Junction *) tracer->junctions->data;
  int own = sc_value_at (&tracer->plane, x, y), count = (int) tracer->corners->len,
      n_junctions = (int) tracer->junctions->len;

  if (n_junctions == 0)
    add_border (tracer, find_top_left (tracer->corners), count,
                own < sc_value_at (&tracer->plane, x, y - 1), TRUE, path);
  for (int i = 0; i < n_junctions; i++)
    {
      int end = i + 1 < n_junctions ? junctions[i + 1].step : junctions[0].step + count;

      add_border (tracer, junctions[i].step, end - junctions[i].step, own < junctions[i].other,
                  i == 0, path);
    }
  sc_path_close (path);
}

gboolean
sc_tracer_next (ScTracer *tracer, int value, ScPath *path)
{
  const ScRun *runs = tracer->islands.runs;
  int island = tracer->first_island[value], next = island;

  if (island < 0)
    return FALSE;
  tracer->first_island[value] = runs[island].above;
  do
    {
      const ScRun *run = &runs[next];

      for (int x = run->left; x < run->end; x++)
        if (sc_value_at (&tracer->plane, x, run->y - 1) != value
            && !tracer->traced[sc_index (x, run->y, tracer->plane.width)])
          add_outline (tracer, x, run->y, path);
      next = run->next;
    }
  while (next != island);
  return TRUE;
}
