#include "gpu/palette/islands.h"

#include "gpu/core/host-memory.h"
#include "gpu/core/portable.h"

static int
count_runs (const uint16_t *plane, int width, int height)
{
  int count = height;

  for (const uint16_t *row = plane; row < plane + sc_index (0, height, width); row += width)
    for (int x = 1; x < width; x++)
      count += row[x] != row[x - 1];
  return count;
}

static void
add_row (ScIslands *islands, const uint16_t *row, int width, int y)
{
  for (int left = 0, end = 1; left < width; left = end++)
    {
      while (end < width && row[end] == row[left])
        end++;

      int run = islands->n_runs++;
      islands->runs[run] = (ScRun){ y, left, end, row[left], -1, -1, run, run, end - left };
    }
}

/* Walks through the last two rows, from their first runs, by the pairs that touch. */
static void
link_rows (ScIslands *islands, int upper, int lower)
{
  ScRun *runs = islands->runs;

  while (lower < islands->n_runs)
    {
      int upper_end = runs[upper].end, lower_end = runs[lower].end;

      if (runs[upper].below < 0)
        runs[upper].below = lower;
      if (runs[lower].above < 0)
        runs[lower].above = upper;
      if (runs[upper].value == runs[lower].value)
        sc_islands_join (islands, upper, lower);
      upper += upper_end <= lower_end;
      lower += lower_end <= upper_end;
    }
}

gboolean
sc_islands_init (ScIslands *islands, const uint16_t *plane, int width, int height)
{
  *islands =
      (ScIslands){ 0, sc_host_allocate (count_runs (plane, width, height) * sizeof (ScRun)) };
  if (islands->runs == NULL)
    return FALSE;

  for (int y = 0, upper = 0; y < height; y++)
    {
      int lower = islands->n_runs;

      add_row (islands, plane + sc_index (0, y, width), width, y);
      if (y > 0)
        link_rows (islands, upper, lower);
      upper = lower;
    }
  return TRUE;
}

void
sc_islands_clear (ScIslands *islands)
{
  g_clear_pointer (&islands->runs, g_free);
}

void
sc_islands_join (ScIslands *islands, int one, int other)
{
  one = sc_islands_find (islands, one);
  other = sc_islands_find (islands, other);
  if (one == other)
    return;

  ScRun *kept = &islands->runs[MIN (one, other)], *joined = &islands->runs[MAX (one, other)];
  int next = kept->next;

  kept->next = joined->next;
  kept->area += joined->area;
  joined->next = next;
  joined->parent = kept->parent;
}
