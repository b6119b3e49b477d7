#include "config.h"

#include "app/export/vector.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/export/inks.h"
#include "app/export/labelling.h"
#include "app/formats/vector/svg.h"
#include "gpu/core/host-memory.h"

static int
compare_shares (gconstpointer one, gconstpointer other, gpointer data)
{
  const uint32_t *pixels = data;
  uint32_t first = pixels[((const ScSvgLayer *) one)->number - 1],
           second = pixels[((const ScSvgLayer *) other)->number - 1];

  return (first < second) - (first > second);
}

/* The commonest ink is at the bottom, and details lie on top. */
static GBytes *
encode_poster (const ScResult *result, ScRect area, ScDrawing drawing, GError **error)
{
  g_autofree uint16_t *plane = sc_export_fetch_inks (result, area, error);
  ScSvgLayer inks[SC_MAX_COLORS];
  uint16_t value_of[SC_MAX_COLORS + 1] = { 0 };

  if (plane == NULL)
    return NULL;
  drawing.plane.values = plane;
  drawing.layers = inks;
  drawing.n_layers = result->palette.count;
  for (int i = 0; i < drawing.n_layers; i++)
    inks[i] = (ScSvgLayer){ i + 1, sc_color_to_rgb (result->swatches[i]) };
  g_qsort_with_data (inks, drawing.n_layers, sizeof *inks, compare_shares,
                     (gpointer) result->palette.pixels);
  for (int i = 0; i < drawing.n_layers; i++)
    value_of[inks[i].number] = i + 1;
  for (ptrdiff_t pixel = 0; pixel < sc_index (0, area.height, area.width); pixel++)
    plane[pixel] = value_of[plane[pixel]];
  return sc_svg_encode_poster (&drawing, error);
}

static void
paint_region (uint16_t *plane, ScRect area, const ScRegion *region, int value)
{
  for (int i = 0; region != NULL && i < region->n_spans; i++)
    {
      ScSpan span = region->spans[i];
      ScRect part =
          sc_rect_intersect ((ScRect){ span.left, span.y, span.end - span.left, 1 }, area);

      for (int x = 0; part.height > 0 && x < part.width; x++)
        plane[sc_index (part.x - area.x + x, part.y - area.y, area.width)] = value;
    }
}

static GBytes *
encode_objects (const ScResult *result, int only, ScRect area, ScDrawing drawing, GError **error)
{
  g_autoptr (ScDevice) device =
      sc_device_open_sibling (sc_result_get_device (result), SC_PRIORITY_NORMAL);
  g_autoptr (ScLabels) labels = sc_export_fetch_labels (device, result, error);

  if (labels == NULL)
    return NULL;

  gsize size = (gsize) area.width * area.height * sizeof (uint16_t);
  g_autofree uint16_t *plane = sc_host_allocate (size);
  g_autofree ScSvgLayer *objects = g_new (ScSvgLayer, labels->items->len);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);

  if (plane == NULL)
    {
      sc_fail_memory (error);
      return NULL;
    }
  drawing.plane.values = memset (plane, 0, size);
  drawing.layers = objects;
  for (guint i = 0; i < labels->items->len; i++)
    {
      const ScLabel *label = sc_labels_at (labels, i);
      const ScObject *object = sc_document_find_object (result->document, label->id);

      if (only != 0 && object->id != only)
        continue;
      g_ptr_array_add (titles, sc_object_dup_title (object));
      objects[drawing.n_layers] =
          (ScSvgLayer){ object->id, object->rgb, titles->pdata[drawing.n_layers],
                        object->class_name };
      paint_region (plane, area, label->region, ++drawing.n_layers);
    }
  return sc_svg_encode_objects (&drawing, error);
}

GBytes *
sc_export_encode_vector (const ScResult *result, const ScVectorPage *page, GError **error)
{
  g_return_val_if_fail (!result->draft, NULL);
  g_return_val_if_fail (page->area.width > 0 && page->area.height > 0, NULL);

  ScRect area = sc_rect_intersect (page->area, sc_document_bounds (result->document));
  ScDrawing drawing = {
    .width = page->width,
    .height = page->height,
    .view = { page->area.x - area.x, page->area.y - area.y, page->area.width, page->area.height },
    .background = page->opaque ? sc_color_to_rgb (page->background) : -1,
    .plane = { area.width, area.height },
  };

  if (result->scene.indices == NULL && result->labels == NULL)
    {
      sc_fail (error, _ ("An SVG file needs a palette or an object. Switch on Colors, or select an "
                         "object"));
      return NULL;
    }
  if (area.width <= 0 || area.height <= 0)
    return sc_svg_encode_poster (&drawing, error);
  return result->scene.indices != NULL
             ? encode_poster (result, area, drawing, error)
             : encode_objects (result, page->object, area, drawing, error);
}
