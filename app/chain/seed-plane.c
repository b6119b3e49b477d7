#include "config.h"

#include "app/chain/seed-plane.h"

#include <glib/gi18n-lib.h>

#include "gpu/core/host-memory.h"

void
sc_seed_plane_clear (ScSeedPlane *plane)
{
  sc_buffer_take (&plane->buffer, NULL);
  sc_buffer_take (&plane->base_mask, NULL);
  g_clear_pointer (&plane->painted, sc_document_unref);
  g_clear_pointer (&plane->pixels, g_free);
  g_clear_pointer (&plane->row_labels, g_free);
}

gboolean
sc_seed_plane_has (const ScSeedPlane *plane, ScSeed label)
{
  for (int y = 0; plane->buffer != NULL && y < plane->buffer->height; y++)
    if (plane->row_labels[y] & label)
      return TRUE;
  return FALSE;
}

static ScRect
merge_rows (ScRect one, ScRect other)
{
  if (one.height == 0 || other.height == 0)
    return one.height == 0 ? other : one;

  int top = MIN (one.y, other.y);
  return (ScRect){ 0, top, one.width, MAX (one.y + one.height, other.y + other.height) - top };
}

/* Returns the rows that changed. */
static ScRect
repaint (ScSeedPlane *plane, const ScDocument *document)
{
  int width = document->image->width, height = document->image->height;
  gboolean same_base = plane->painted != NULL && plane->painted->base_seeds == document->base_seeds;
  const ScStroke *done = same_base ? plane->painted->strokes : NULL;
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  ScStroke *stroke = document->strokes;
  ScRect rows = { 0 };

  for (; stroke != NULL && !(done != NULL && sc_stroke_continues (stroke, done));
       stroke = stroke->previous)
    g_ptr_array_add (pending, stroke);

  if (stroke != NULL)
    rows = sc_stroke_paint (stroke, done->n_dabs, plane->pixels, width, height);
  else if (!same_base || done != NULL)
    {
      if (document->base_seeds != NULL)
        memcpy (plane->pixels, g_bytes_get_data (document->base_seeds, NULL),
                (gsize) width * height);
      else
        memset (plane->pixels, SC_SEED_NONE, (gsize) width * height);
      rows = (ScRect){ 0, 0, width, height };
    }

  for (guint i = pending->len; i > 0; i--)
    rows =
        merge_rows (rows, sc_stroke_paint (pending->pdata[i - 1], 0, plane->pixels, width, height));
  return rows;
}

static guint8
labels_in (const guint8 *pixels, int count)
{
  guint8 labels = 0;

  for (int i = 0; i < count; i++)
    labels |= pixels[i];
  return labels;
}

void
sc_seed_plane_update (ScSeedPlane *plane, ScDevice *device, ScDocument *document)
{
  int width = document->image->width, height = document->image->height;

  if (!sc_document_has_marks (document))
    {
      sc_seed_plane_clear (plane);
      return;
    }
  if (plane->pixels == NULL)
    {
      plane->pixels = sc_host_allocate ((gsize) width * height);
      if (plane->pixels == NULL)
        {
          sc_device_fail (device, SC_DEVICE_ERROR_NO_MEMORY,
                          _ ("Not enough memory for the strokes"));
          return;
        }
      plane->row_labels = g_new0 (guint8, height);
    }

  if (plane->painted == NULL || plane->painted->base_mask != document->base_mask)
    sc_buffer_take (&plane->base_mask, document->base_mask != NULL ? sc_buffer_new_from_host (
                                           device, width, height, 1, SC_ELEMENT (uint8_t),
                                           g_bytes_get_data (document->base_mask, NULL))
                                                                   : NULL);

  ScRect rows = repaint (plane, document);
  g_clear_pointer (&plane->painted, sc_document_unref);
  plane->painted = sc_document_ref (document);
  if (rows.height == 0)
    return;

  for (int y = rows.y; y < rows.y + rows.height; y++)
    plane->row_labels[y] = labels_in (plane->pixels + sc_index (0, y, width), width);

  /* The view may be reading the old buffer. */
  ptrdiff_t offset = sc_index (0, rows.y, width);
  sc_buffer_take (&plane->buffer, rows.height < height ? sc_buffer_duplicate (plane->buffer)
                                                       : sc_buffer_new (device, width, height, 1,
                                                                        SC_ELEMENT (uint8_t)));
  if (!sc_device_failed (device))
    sc_device_upload (device, (guint8 *) plane->buffer->data + offset, plane->pixels + offset,
                      (gsize) rows.height * width);
}
