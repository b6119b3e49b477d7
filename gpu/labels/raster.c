#include "gpu/labels/raster.h"

#include "gpu/labels/raster-ops.h"

static GArray *
new_stripes (void)
{
  return g_array_new (FALSE, FALSE, sizeof (ScStripe));
}

static void
add_stripes (GArray *stripes, const ScRegion *region, int value)
{
  guint first = stripes->len;

  if (region == NULL)
    return;

  g_array_set_size (stripes, first + region->n_spans);
  for (int i = 0; i < region->n_spans; i++)
    g_array_index (stripes, ScStripe, first + i) =
        (ScStripe){ region->spans[i].y, region->spans[i].left, region->spans[i].end, value };
}

static ScBuffer *
paint (ScDevice *device, int width, int height, ScElement element, const GArray *stripes)
{
  const ScRasterOps *ops = device->backend->raster;
  int count = (int) stripes->len;
  g_autoptr (ScBuffer) list =
      sc_buffer_new (device, sc_buffer_rounded_count (count), 1, 1, SC_ELEMENT (ScStripe));
  ScBuffer *plane = sc_buffer_new_zeroed (device, width, height, 1, element);

  sc_device_upload (device, list->data, stripes->data, count * sizeof (ScStripe));
  (element.size == 1 ? ops->paint_bytes : ops->paint_ids) (
      device, &(ScPaintStripesJob){ count, list->data, width, plane->data });
  return plane;
}

ScBuffer *
sc_raster_paint (ScDevice *device, int width, int height, const ScLabel *coats, int count)
{
  g_autoptr (GArray) stripes = new_stripes ();

  for (int i = 0; i < count; i++)
    add_stripes (stripes, coats[i].region, coats[i].id);
  return paint (device, width, height, SC_ELEMENT (uint8_t), stripes);
}

ScBuffer *
sc_raster_paint_mask (ScDevice *device, const ScLabels *labels, int id)
{
  g_autoptr (GArray) stripes = new_stripes ();

  for (guint i = 0; i < labels->items->len; i++)
    if (id == 0 || sc_labels_at (labels, i)->id == id)
      add_stripes (stripes, sc_labels_at (labels, i)->region, 255);
  return paint (device, labels->width, labels->height, SC_ELEMENT (uint8_t), stripes);
}

ScBuffer *
sc_raster_paint_ids (ScDevice *device, const ScLabels *labels)
{
  g_autoptr (GArray) stripes = new_stripes ();

  for (guint i = 0; i < labels->items->len; i++)
    add_stripes (stripes, sc_labels_at (labels, i)->region, sc_labels_at (labels, i)->id);
  return paint (device, labels->width, labels->height, SC_ELEMENT (uint16_t), stripes);
}

/* Turns each row's count of spans into the place of its first, and returns their sum. */
static int
place_rows (const ScBuffer *places)
{
  g_autofree int *rows = sc_buffer_download (places);
  int total = 0;

  for (int y = 0; rows != NULL && y < places->width; y++)
    {
      total += rows[y];
      rows[y] = total - rows[y];
    }
  sc_device_upload (places->device, places->data, rows, places->size);
  return total;
}

ScRegion *
sc_raster_trace (ScDevice *device, const ScBuffer *mask)
{
  g_return_val_if_fail (sc_buffer_holds (mask, SC_ELEMENT (uint8_t)), NULL);

  g_autoptr (ScBuffer) bits =
      sc_buffer_new (device, sc_div_up (mask->width, 32), mask->height, 1, SC_ELEMENT (uint32_t));
  device->backend->raster->pack_bits (
      device, &(ScPackBitsJob){ bits->width, bits->height, mask->width, mask->data, bits->data });

  g_autoptr (ScBuffer) places = sc_buffer_new (device, mask->height, 1, 1, SC_ELEMENT (int));
  ScTraceRowsJob job = { bits->height, bits->width, bits->data, places->data };
  device->backend->raster->trace_rows (device, &job);

  int count = place_rows (places);
  g_autoptr (ScBuffer) list =
      sc_buffer_new (device, sc_buffer_rounded_count (count), 1, 1, SC_ELEMENT (ScSpan));
  GArray *spans = g_array_set_size (sc_spans_new (), count);

  job.spans = list->data;
  device->backend->raster->trace_rows (device, &job);
  sc_device_download (device, spans->data, list->data, count * sizeof (ScSpan));
  return sc_region_new (g_array_set_size (spans, sc_device_failed (device) ? 0 : count));
}

ScBuffer *
sc_raster_unite (const ScBuffer *mask, const ScBuffer *ids, int left_out)
{
  g_return_val_if_fail (sc_buffer_holds (ids, SC_ELEMENT (uint16_t)), NULL);

  ScBuffer *united = sc_buffer_new_like (mask);
  mask->device->backend->raster->unite (
      mask->device, &(ScUniteJob){ mask->width, mask->height, mask->data, ids->width, ids->height,
                                   ids->data, left_out, united->data });
  return united;
}
