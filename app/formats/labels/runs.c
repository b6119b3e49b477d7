#include "app/formats/labels/runs.h"

/* The text has, from the fourth run on, the difference from the run two before. A number comes in
 * signed groups of five bits, with a sixth that says more follow. */
#define FIRST_DIFFERENCE 3
#define MORE 32
#define MOST_GROUPS 7

static GArray *
new_ints (void)
{
  return g_array_new (FALSE, FALSE, sizeof (int));
}

static int
compare_ints (gconstpointer one, gconstpointer other)
{
  return *(const int *) one - *(const int *) other;
}

static void
add_column_changes (GArray *changes, const ScRegion *edge, int height)
{
  for (int i = 0; edge != NULL && i < edge->n_spans; i++)
    for (int x = edge->spans[i].left; x < edge->spans[i].end; x++)
      g_array_append_vals (changes, &(int){ x * height + edge->spans[i].y }, 1);
}

/* Swaps rows and columns, at the cost of the outline: a column changes where the region differs
 * from itself one row down. */
static ScRegion *
transpose (const ScRegion *region, int height)
{
  g_autoptr (GArray) changes = new_ints ();
  GArray *lowered_spans = sc_spans_new (), *spans = sc_spans_new ();

  for (int i = 0; region != NULL && i < region->n_spans; i++)
    sc_spans_add (lowered_spans, region->spans[i].y + 1, region->spans[i].left,
                  region->spans[i].end);

  g_autoptr (ScRegion) lowered = sc_region_new (lowered_spans);
  g_autoptr (ScRegion) tops = sc_region_subtract ((ScRegion *) region, lowered);
  g_autoptr (ScRegion) ends = sc_region_subtract (lowered, region);
  add_column_changes (changes, tops, height);
  add_column_changes (changes, ends, height);
  g_array_sort (changes, compare_ints);
  for (guint i = 0; i < changes->len; i += 2)
    {
      int top = g_array_index (changes, int, i), x = top / height;

      sc_spans_add (spans, x, top - x * height, g_array_index (changes, int, i + 1) - x * height);
    }
  return sc_region_new (spans);
}

static GArray *
count_runs (const ScRegion *region, int width, int height)
{
  GArray *runs = new_ints ();
  int at = 0;

  for (int i = 0; region != NULL && i < region->n_spans; i++)
    {
      ScSpan span = region->spans[i];
      int gap = span.y * width + span.left - at, length = span.end - span.left;

      if (gap == 0 && i > 0)
        g_array_index (runs, int, runs->len - 1) += length;
      else
        g_array_append_vals (runs, ((int[]){ gap, length }), 2);
      at += gap + length;
    }
  if (at < width * height)
    g_array_append_vals (runs, &(int){ width * height - at }, 1);
  return runs;
}

char *
sc_runs_encode (const ScRegion *region, ScRunGrid grid)
{
  gboolean down = grid.order == SC_RUNS_DOWN_COLUMNS;
  g_autoptr (ScRegion) transposed = down ? transpose (region, grid.height) : NULL;
  g_autoptr (GArray) runs = down ? count_runs (transposed, grid.height, grid.width)
                                 : count_runs (region, grid.width, grid.height);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < runs->len; i++)
    {
      int value = g_array_index (runs, int, i)
                  - (i >= FIRST_DIFFERENCE ? g_array_index (runs, int, i - 2) : 0);

      for (; value < -16 || value > 15; value >>= 5)
        g_string_append_c (text, '0' + MORE + (value & 31));
      g_string_append_c (text, '0' + (value & 31));
    }
  return g_string_free (text, FALSE);
}

gboolean
sc_runs_to_region (const int *lengths, guint count, ScRunGrid grid, ScRegion **region)
{
  gboolean down = grid.order == SC_RUNS_DOWN_COLUMNS;
  int line = down ? grid.height : grid.width;
  gint64 at = 0, total = (gint64) grid.width * grid.height;
  g_autoptr (GArray) spans = sc_spans_new ();

  for (guint i = 0; i < count; i++)
    {
      gint64 end = at + lengths[i];

      if (lengths[i] < 0 || end > total)
        return FALSE;
      for (; i % 2 == 1 && at < end; at += line - at % line)
        sc_spans_add (spans, (int) (at / line), (int) (at % line),
                      (int) MIN (line, at % line + end - at));
      at = end;
    }
  if (at != total)
    return FALSE;

  g_autoptr (ScRegion) read = sc_region_new (g_steal_pointer (&spans));
  sc_region_take (region, down ? transpose (read, grid.width) : g_steal_pointer (&read));
  return TRUE;
}

/* Returns NULL if the text holds no number here, and else what follows. */
static const char *
read_number (const char *text, gint64 *value)
{
  *value = 0;
  for (int group = 0; group < MOST_GROUPS && *text >= '0' && *text < '0' + 2 * MORE; group++)
    {
      int bits = *text++ - '0';

      *value |= (gint64) (bits & 31) << 5 * group;
      if (bits < MORE)
        {
          *value -= (gint64) (bits & 16) << (5 * group + 1);
          return text;
        }
    }
  return NULL;
}

gboolean
sc_runs_decode (const char *text, ScRunGrid grid, ScRegion **region)
{
  g_autoptr (GArray) runs = new_ints ();

  while (*text != '\0')
    {
      gint64 value = 0;

      text = read_number (text, &value);
      value += runs->len >= FIRST_DIFFERENCE ? g_array_index (runs, int, runs->len - 2) : 0;
      if (text == NULL || value < 0 || value > G_MAXINT)
        return FALSE;
      g_array_append_vals (runs, &(int){ (int) value }, 1);
    }
  return sc_runs_to_region ((const int *) runs->data, runs->len, grid, region);
}
