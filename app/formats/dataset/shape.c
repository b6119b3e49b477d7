#include "config.h"

#include "app/formats/dataset/shape.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/error.h"
#include "app/formats/dataset/fill.h"
#include "app/formats/image/decode.h"
#include "app/formats/labels/layer-file.h"

void
sc_shape_clear (ScShape *shape)
{
  g_clear_pointer (&shape->vertices, g_array_unref);
  g_clear_pointer (&shape->region, sc_region_unref);
  g_clear_pointer (&shape->bitmap, g_bytes_unref);
}

static GArray *
to_pixels (const ScShape *shape, int width, int height)
{
  GArray *vertices = sc_polygon_new ();

  for (guint i = 0; shape->vertices != NULL && i < shape->vertices->len; i++)
    {
      ScVertex vertex = sc_polygon_at (shape->vertices, i);

      sc_polygon_add (vertices, vertex.x * (shape->is_relative ? width : 1),
                      vertex.y * (shape->is_relative ? height : 1));
    }
  return vertices;
}

static ScRegion *
fill_box (ScVertex first, ScVertex last, int width, int height)
{
  int left = (int) lround (first.x), top = (int) lround (first.y);
  ScRect box = { left, top, MAX ((int) lround (last.x) - left, 1),
                 MAX ((int) lround (last.y) - top, 1) };

  return sc_region_new_rect (sc_rect_intersect (box, (ScRect){ 0, 0, width, height }));
}

static gboolean
fill_bitmap (const ScShape *shape, int width, int height, ScRegion **region, GError **error)
{
  g_autoptr (ScImage) image = sc_image_decode (shape->bitmap, NULL, error);

  if (image == NULL)
    return FALSE;

  ScVertex corner = sc_polygon_at (shape->vertices, 0);
  ScRect placed = { (int) corner.x, (int) corner.y, image->width, image->height },
         seen = sc_rect_intersect (placed, (ScRect){ 0, 0, width, height });
  GArray *spans = sc_spans_new ();

  for (int y = seen.y; y < seen.y + seen.height; y++)
    for (int x = seen.x; x < seen.x + seen.width; x++)
      {
        ptrdiff_t row = sc_index (-placed.x, y - placed.y, image->width);
        int left = x;

        while (x < seen.x + seen.width && sc_layer_read (image, row + x).color[0] != 0)
          x++;
        sc_spans_add (spans, y, left, x);
      }
  sc_region_take (region, sc_region_new (spans));
  return TRUE;
}

static ScRegion *
fill_vertices (ScShapeKind kind, const GArray *vertices, int width, int height)
{
  ScVertex first = sc_polygon_at (vertices, 0), second = sc_polygon_at (vertices, 1);

  switch (kind)
    {
    case SC_SHAPE_BOX:
      return fill_box (first, second, width, height);
    case SC_SHAPE_RECTANGLE:
      return sc_fill_rectangle (first, second, width, height);
    case SC_SHAPE_CIRCLE:
      return sc_fill_circle (first, second, width, height);
    case SC_SHAPE_INCLUSIVE_POLYGON:
      return sc_fill_inclusive (vertices, width, height);
    default:
      return sc_fill_centres (vertices, width, height);
    }
}

gboolean
sc_shape_fill (const ScShape *shape, int width, int height, ScRegion **region, GError **error)
{
  g_autoptr (GArray) vertices = to_pixels (shape, width, height);

  if (shape->kind == SC_SHAPE_BITMAP)
    return fill_bitmap (shape, width, height, region, error);
  if (!sc_fill_is_feasible (vertices, width, height))
    return sc_fail (error, _ ("A polygon’s outline is too long"));
  sc_region_take (region, shape->kind == SC_SHAPE_REGION
                              ? sc_region_ref (shape->region)
                              : fill_vertices (shape->kind, vertices, width, height));
  return TRUE;
}
