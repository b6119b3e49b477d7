#include "gpu/labels/region.h"

GArray *
sc_spans_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (ScSpan));
}

void
sc_spans_add (GArray *spans, int y, int left, int end)
{
  if (left < end)
    g_array_append_vals (spans, &(ScSpan){ y, left, end }, 1);
}

void
sc_spans_add_region (GArray *spans, const ScRegion *region)
{
  if (region != NULL)
    g_array_append_vals (spans, region->spans, region->n_spans);
}

static guint32
reading_order (int x, int y)
{
  return (guint32) y << 16 | x;
}

static int
compare_spans (gconstpointer first, gconstpointer second)
{
  const ScSpan *one = first, *other = second;

  return one->y != other->y ? one->y - other->y : one->left - other->left;
}

static gboolean
is_sorted (const GArray *spans)
{
  for (guint i = 1; i < spans->len; i++)
    if (compare_spans (&g_array_index (spans, ScSpan, i - 1), &g_array_index (spans, ScSpan, i))
        > 0)
      return FALSE;
  return TRUE;
}

/* Returns how many are left. */
static int
join_touching (ScSpan *spans, int count)
{
  int last = 0;

  for (int i = 1; i < count; i++)
    if (spans[i].y == spans[last].y && spans[i].left <= spans[last].end)
      spans[last].end = MAX (spans[last].end, spans[i].end);
    else
      spans[++last] = spans[i];
  return last + 1;
}

static void
measure (ScRegion *region)
{
  int left = G_MAXINT, end = 0, top = region->spans[0].y;

  for (int i = 0; i < region->n_spans; i++)
    {
      left = MIN (left, region->spans[i].left);
      end = MAX (end, region->spans[i].end);
      region->area += region->spans[i].end - region->spans[i].left;
    }
  region->bounds =
      (ScRect){ left, top, end - left, region->spans[region->n_spans - 1].y + 1 - top };
}

ScRegion *
sc_region_new (GArray *spans)
{
  g_autoptr (GArray) owned = spans;

  if (owned->len == 0)
    return NULL;
  if (!is_sorted (spans))
    g_array_sort (spans, compare_spans);

  ScRegion *region = g_atomic_rc_box_new0 (ScRegion);
  region->n_spans = join_touching ((ScSpan *) spans->data, (int) spans->len);
  region->spans = g_memdup2 (spans->data, region->n_spans * sizeof (ScSpan));
  measure (region);
  return region;
}

ScRegion *
sc_region_new_rect (ScRect rect)
{
  GArray *spans = sc_spans_new ();

  for (int y = rect.y; y < rect.y + rect.height; y++)
    sc_spans_add (spans, y, rect.x, rect.x + rect.width);
  return sc_region_new (spans);
}

ScRegion *
sc_region_new_from_plane (const guint8 *plane, ScRect area, guint8 value)
{
  GArray *spans = sc_spans_new ();

  for (int y = 0; y < area.height; y++)
    {
      const guint8 *row = plane + sc_index (0, y, area.width), *found;

      for (int x = 0; (found = memchr (row + x, value, area.width - x)) != NULL;)
        {
          int left = (int) (found - row);

          for (x = left; x < area.width && row[x] == value;)
            x++;
          sc_spans_add (spans, area.y + y, area.x + left, area.x + x);
        }
    }
  return sc_region_new (spans);
}

ScRegion *
sc_region_ref (ScRegion *region)
{
  return region != NULL ? g_atomic_rc_box_acquire (region) : NULL;
}

static void
clear_region (gpointer data)
{
  g_free (((ScRegion *) data)->spans);
}

void
sc_region_unref (ScRegion *region)
{
  if (region != NULL)
    g_atomic_rc_box_release_full (region, clear_region);
}

void
sc_region_take (ScRegion **slot, ScRegion *region)
{
  sc_region_unref (*slot);
  *slot = region;
}

gboolean
sc_region_equal (const ScRegion *one, const ScRegion *other)
{
  return one == other
         || (one != NULL && other != NULL && one->n_spans == other->n_spans
             && memcmp (one->spans, other->spans, one->n_spans * sizeof (ScSpan)) == 0);
}

/* The index of the first span that ends after (x, y). */
static int
seek (const ScRegion *region, int x, int y)
{
  int low = 0, high = region->n_spans;

  while (low < high)
    {
      int middle = low + (high - low) / 2;

      if (reading_order (region->spans[middle].end, region->spans[middle].y) > reading_order (x, y))
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

gboolean
sc_region_contains (const ScRegion *region, int x, int y)
{
  if (region == NULL
      || !sc_inside (x - region->bounds.x, y - region->bounds.y, region->bounds.width,
                     region->bounds.height))
    return FALSE;

  int index = seek (region, x, y);
  return index < region->n_spans && region->spans[index].y == y && region->spans[index].left <= x;
}

ScRegion *
sc_region_unite (ScRegion *one, ScRegion *other)
{
  if (one == NULL || other == NULL)
    return sc_region_ref (one != NULL ? one : other);

  GArray *merged = g_array_set_size (sc_spans_new (), one->n_spans + other->n_spans);
  for (int i = 0, j = 0; i + j < (int) merged->len;)
    {
      ScSpan *next = &g_array_index (merged, ScSpan, i + j);

      if (j == other->n_spans
          || (i < one->n_spans && compare_spans (&one->spans[i], &other->spans[j]) < 0))
        *next = one->spans[i++];
      else
        *next = other->spans[j++];
    }
  return sc_region_new (merged);
}

static gboolean
may_meet (const ScRegion *one, const ScRegion *other)
{
  return one != NULL && other != NULL && sc_rect_intersect (one->bounds, other->bounds).width > 0;
}

/* The part of `region` that lies inside `cutter`, or else outside. */
static ScRegion *
clip (const ScRegion *region, const ScRegion *cutter, gboolean inside)
{
  GArray *kept = sc_spans_new ();

  for (const ScSpan *span = region->spans; span < region->spans + region->n_spans; span++)
    {
      int x = span->left;

      for (const ScSpan *cut = cutter->spans + seek (cutter, x, span->y);
           cut < cutter->spans + cutter->n_spans && cut->y == span->y && cut->left < span->end;
           cut++)
        {
          if (inside)
            sc_spans_add (kept, span->y, MAX (x, cut->left), MIN (cut->end, span->end));
          else
            sc_spans_add (kept, span->y, x, cut->left);
          x = cut->end;
        }
      if (!inside)
        sc_spans_add (kept, span->y, x, span->end);
    }
  return sc_region_new (kept);
}

ScRegion *
sc_region_intersect (const ScRegion *one, const ScRegion *other)
{
  return may_meet (one, other) ? clip (one, other, TRUE) : NULL;
}

ScRegion *
sc_region_subtract (ScRegion *one, const ScRegion *other)
{
  return may_meet (one, other) ? clip (one, other, FALSE) : sc_region_ref (one);
}

gboolean
sc_region_is_on_border (const ScRegion *region, int width, int height)
{
  return region != NULL
         && (region->bounds.x == 0 || region->bounds.y == 0
             || region->bounds.x + region->bounds.width == width
             || region->bounds.y + region->bounds.height == height);
}

static int
find_root (int *parents, int span)
{
  while (parents[span] != span)
    span = parents[span] = parents[parents[span]];
  return span;
}

/* Union-find over the spans. A part's root is its first span. */
static int *
link_spans (const ScRegion *region)
{
  const ScSpan *spans = region->spans;
  int *parents = g_new (int, region->n_spans);

  for (int i = 0; i < region->n_spans; i++)
    parents[i] = i;
  for (int i = 0, first = 0; i < region->n_spans; i++)
    {
      while (first < region->n_spans
             && (spans[first].y <= spans[i].y
                 || (spans[first].y == spans[i].y + 1 && spans[first].end < spans[i].left)))
        first++;
      for (int below = first; below < region->n_spans && spans[below].y == spans[i].y + 1
                              && spans[below].left <= spans[i].end;
           below++)
        {
          int one = find_root (parents, i), other = find_root (parents, below);

          parents[MAX (one, other)] = MIN (one, other);
        }
    }
  return parents;
}

static int
compare_areas (gconstpointer first, gconstpointer second)
{
  const ScRegion *one = *(ScRegion *const *) first, *other = *(ScRegion *const *) second;

  return (one->area < other->area) - (one->area > other->area);
}

GPtrArray *
sc_region_split (const ScRegion *region)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_region_unref);

  if (region == NULL)
    return parts;

  /* A parent comes before its child, so it has become its part's number by then. */
  g_autofree int *part_of = link_spans (region);
  for (int i = 0; i < region->n_spans; i++)
    {
      if (part_of[i] == i)
        g_ptr_array_add (parts, g_atomic_rc_box_new0 (ScRegion));
      part_of[i] = part_of[i] == i ? (int) parts->len - 1 : part_of[part_of[i]];
      ((ScRegion *) parts->pdata[part_of[i]])->n_spans++;
    }
  for (int i = 0; i < region->n_spans; i++)
    {
      ScRegion *part = parts->pdata[part_of[i]];

      if (part->spans == NULL)
        {
          part->spans = g_new (ScSpan, part->n_spans);
          part->n_spans = 0;
        }
      part->spans[part->n_spans++] = region->spans[i];
    }
  for (guint i = 0; i < parts->len; i++)
    measure (parts->pdata[i]);
  g_ptr_array_sort (parts, compare_areas);
  return parts;
}

void
sc_region_paint (const ScRegion *region, guint8 *plane, ScRect area, guint8 value)
{
  for (int i = 0; region != NULL && i < region->n_spans; i++)
    {
      ScSpan span = region->spans[i];

      memset (plane + sc_index (span.left - area.x, span.y - area.y, area.width), value,
              span.end - span.left);
    }
}
