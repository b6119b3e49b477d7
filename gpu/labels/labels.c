#include "gpu/labels/labels.h"

#include "gpu/core/host-memory.h"

static void
clear_label (gpointer data)
{
  sc_region_unref (((ScLabel *) data)->region);
}

ScLabels *
sc_labels_new (int width, int height)
{
  ScLabels *labels = g_atomic_rc_box_new (ScLabels);

  *labels = (ScLabels){ width, height, g_array_new (FALSE, FALSE, sizeof (ScLabel)) };
  g_array_set_clear_func (labels->items, clear_label);
  return labels;
}

ScLabels *
sc_labels_new_from_plane (const uint16_t *plane, int width, int height)
{
  g_autofree GArray **by_id = g_new0 (GArray *, SC_MAX_OBJECTS + 1);
  ScLabels *labels = sc_labels_new (width, height);

  for (int y = 0; y < height; y++)
    for (int left = 0, end = 0; left < width; left = end)
      {
        const uint16_t *row = plane + sc_index (0, y, width);
        int id = row[left];

        while (end < width && row[end] == id)
          end++;
        if (id != 0 && by_id[id] == NULL)
          by_id[id] = sc_spans_new ();
        if (id != 0)
          sc_spans_add (by_id[id], y, left, end);
      }
  for (int id = 1; id <= SC_MAX_OBJECTS; id++)
    if (by_id[id] != NULL)
      sc_labels_add (labels, id, sc_region_new (by_id[id]));
  return labels;
}

ScLabels *
sc_labels_ref (ScLabels *labels)
{
  return g_atomic_rc_box_acquire (labels);
}

static void
clear_labels (gpointer data)
{
  g_array_unref (((ScLabels *) data)->items);
}

void
sc_labels_unref (ScLabels *labels)
{
  g_atomic_rc_box_release_full (labels, clear_labels);
}

void
sc_labels_add (ScLabels *labels, int id, ScRegion *region)
{
  g_array_append_vals (labels->items, &(ScLabel){ id, region }, 1);
}

static int
compare_ids (const void *one, const void *other)
{
  return ((const ScLabel *) one)->id - ((const ScLabel *) other)->id;
}

ScRegion *
sc_labels_get_region (const ScLabels *labels, int id)
{
  guint index = 0;

  return g_array_binary_search (labels->items, &(ScLabel){ id }, compare_ids, &index)
             ? sc_labels_at (labels, index)->region
             : NULL;
}

int
sc_labels_find (const ScLabels *labels, int x, int y)
{
  for (guint i = 0; i < labels->items->len; i++)
    if (sc_region_contains (sc_labels_at (labels, i)->region, x, y))
      return sc_labels_at (labels, i)->id;
  return 0;
}

gboolean
sc_labels_equal (const ScLabels *one, const ScLabels *other)
{
  if (one == NULL || other == NULL || one->items->len != other->items->len)
    return one == other;

  for (guint i = 0; i < one->items->len; i++)
    if (sc_labels_at (one, i)->id != sc_labels_at (other, i)->id
        || !sc_region_equal (sc_labels_at (one, i)->region, sc_labels_at (other, i)->region))
      return FALSE;
  return TRUE;
}

static void *
new_plane (const ScLabels *labels, gsize item_size)
{
  gsize size = item_size * labels->width * labels->height;

  return sc_host_can_spare (size) ? g_try_malloc0 (size) : NULL;
}

uint16_t *
sc_labels_to_plane (const ScLabels *labels)
{
  uint16_t *plane = new_plane (labels, sizeof *plane);

  for (guint i = 0; plane != NULL && i < labels->items->len; i++)
    {
      const ScLabel *label = sc_labels_at (labels, i);

      for (int j = 0; label->region != NULL && j < label->region->n_spans; j++)
        {
          ScSpan span = label->region->spans[j];

          for (int x = span.left; x < span.end; x++)
            plane[sc_index (x, span.y, labels->width)] = label->id;
        }
    }
  return plane;
}

typedef struct
{
  int width, height;
  uint16_t *ids;
  guint8 *is_open;
  GArray *queue; /* of pixel indices */
} Flood;

/* Odd steps go diagonally too, so that the front stays nearly round. */
static void
flood_from (Flood *flood, int pixel, int step)
{
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      {
        int x = pixel % flood->width + dx, y = pixel / flood->width + dy,
            next = y * flood->width + x;

        if ((dx == 0 || dy == 0 || step % 2 == 1) && sc_inside (x, y, flood->width, flood->height)
            && flood->is_open[next] && flood->ids[next] == 0)
          {
            flood->ids[next] = flood->ids[pixel];
            g_array_append_val (flood->queue, next);
          }
      }
}

ScLabels *
sc_labels_spread (const ScLabels *labels, const ScRegion *room, int reach)
{
  g_autofree uint16_t *ids = sc_labels_to_plane (labels);
  g_autofree guint8 *is_open = new_plane (labels, 1);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (int));
  Flood flood = { labels->width, labels->height, ids, is_open, queue };
  int pixels = labels->width * labels->height;

  if (ids == NULL || is_open == NULL)
    return NULL;

  sc_region_paint (room, is_open, (ScRect){ 0, 0, labels->width, labels->height }, TRUE);
  for (int pixel = 0; pixel < pixels; pixel++)
    if (ids[pixel] != 0 && !is_open[pixel])
      flood_from (&flood, pixel, 1);
  for (guint step = 2, done = 0; step <= (guint) reach && done < queue->len; step++)
    for (guint front_end = queue->len; done < front_end; done++)
      flood_from (&flood, g_array_index (queue, int, done), (int) step);

  for (int pixel = 0; pixel < pixels; pixel++)
    ids[pixel] = is_open[pixel] ? ids[pixel] : 0;
  return sc_labels_new_from_plane (ids, labels->width, labels->height);
}
