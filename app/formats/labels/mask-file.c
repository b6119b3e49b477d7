#include "config.h"

#include "app/formats/labels/mask-file.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/labels/id-plane.h"
#include "app/formats/labels/layer-file.h"
#include "app/formats/labels/png-indices.h"
#include "app/io/io.h"

/* A mask's soft edge is thin. A file with more middle tones than this is a picture. */
#define LARGEST_SOFT_SHARE 0.35

static gboolean
read_visible (const ScImage *image, guint8 *mask)
{
  ptrdiff_t count = sc_index (0, image->height, image->width), visible = 0;

  for (ptrdiff_t pixel = 0; image->format.has_alpha && pixel < count; pixel++)
    {
      mask[pixel] = sc_layer_read (image, pixel).visible ? 255 : 0;
      visible += mask[pixel] != 0;
    }
  return visible > 0 && visible < count;
}

static float
read_brightness (const ScImage *image, ptrdiff_t pixel)
{
  ScLayerPixel mark = sc_layer_read (image, pixel);

  return mark.visible ? sc_maxf (mark.color[0], sc_maxf (mark.color[1], mark.color[2])) : 0;
}

static gboolean
read_bright (const ScImage *image, guint8 *mask, GError **error)
{
  ptrdiff_t count = sc_index (0, image->height, image->width), soft = 0;
  float brightest = 0;

  for (ptrdiff_t pixel = 0; pixel < count; pixel++)
    brightest = sc_maxf (read_brightness (image, pixel), brightest);
  for (ptrdiff_t pixel = 0; pixel < count; pixel++)
    {
      float brightness = read_brightness (image, pixel);

      mask[pixel] = brightness > brightest / 2 ? 255 : 0;
      soft += brightness > 0.1f * brightest && brightness < 0.9f * brightest;
    }
  if (brightest == 0)
    return sc_fail (error, _ ("The mask is empty"));
  return (double) soft <= LARGEST_SOFT_SHARE * (double) count
         || sc_fail (error,
                     _ ("It has middle tones in %d%% of its pixels, but a mask is black and white, "
                        "or transparent"),
                     (int) (100 * soft / count));
}

/* A label file's palette has black at 0, and colors. In any other the indices mean nothing. */
static guint8 *
read_label_indices (GBytes *contents, const ScImage *image)
{
  g_autofree guint8 *indices = sc_png_read_indices (contents, image->width, image->height);
  gboolean has_object = FALSE;

  for (ptrdiff_t pixel = 0; indices != NULL && pixel < sc_index (0, image->height, image->width);
       pixel++)
    {
      if (indices[pixel] == 0 && read_brightness (image, pixel) > 0)
        return NULL;
      has_object |= indices[pixel] != 0 && indices[pixel] != 255;
    }
  return has_object && sc_layer_has_color (image) ? g_steal_pointer (&indices) : NULL;
}

/* Returns FALSE unless all pixels are grey, and whole numbers that an id can be. */
static gboolean
read_values (const ScImage *image, const guint8 *indices, uint16_t *values)
{
  ptrdiff_t count = sc_index (0, image->height, image->width);

  for (ptrdiff_t pixel = 0; pixel < count; pixel++)
    {
      ScLayerPixel read = sc_layer_read (image, pixel);
      float value = indices != NULL ? (float) indices[pixel] : read.color[0];

      if (indices == NULL
          && !(sc_layer_is_grey (read) && read.visible && value >= 0 && value <= SC_MAX_OBJECTS
               && value == floorf (value)))
        return FALSE;
      values[pixel] = (uint16_t) value;
    }
  return TRUE;
}

static ScMaskImport *
import_one (const guint8 *mask, const ScImage *image)
{
  ScMaskImport *import = g_new0 (ScMaskImport, 1);

  import->labels = sc_labels_new (image->width, image->height);
  sc_labels_add (
      import->labels, 1,
      sc_region_new_from_plane (mask, (ScRect){ 0, 0, image->width, image->height }, 255));
  return import;
}

ScMaskImport *
sc_mask_decode (GBytes *contents, const ScImage *photo, GError **error)
{
  g_autoptr (ScImage) image = sc_layer_decode (contents, photo, error);
  if (image == NULL)
    return NULL;

  gsize count = (gsize) image->width * image->height;
  g_autofree guint8 *mask = g_try_malloc0 (count);
  g_autofree uint16_t *values = g_try_new (uint16_t, count);
  if (mask == NULL || values == NULL)
    {
      sc_fail_memory (error);
      return NULL;
    }
  if (read_visible (image, mask))
    return import_one (mask, image);

  g_autofree guint8 *indices = read_label_indices (contents, image);
  ScMaskImport *import = read_values (image, indices, values)
                             ? sc_id_plane_read (values, image->width, image->height)
                             : NULL;
  if (import != NULL)
    return import;

  for (gsize pixel = 0; indices != NULL && pixel < count; pixel++)
    mask[pixel] = indices[pixel] != 0 && indices[pixel] != 255 ? 255 : 0;
  return indices != NULL || read_bright (image, mask, error) ? import_one (mask, image) : NULL;
}

ScMaskImport *
sc_mask_load (const char *path, const ScImage *photo, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);
  ScMaskImport *import = contents != NULL ? sc_mask_decode (contents, photo, error) : NULL;

  if (import == NULL)
    sc_error_name_file (error, path);
  return import;
}

static ScImage *
to_deep_image (const ScLabels *labels, const int *numbers)
{
  g_autofree uint16_t *renumbered = g_new0 (uint16_t, SC_MAX_OBJECTS + 1);
  uint16_t *plane = sc_labels_to_plane (labels);

  if (plane == NULL)
    return NULL;
  for (guint i = 0; i < labels->items->len; i++)
    renumbered[sc_labels_at (labels, i)->id] = numbers[i];
  for (ptrdiff_t pixel = 0; pixel < sc_index (0, labels->height, labels->width); pixel++)
    plane[pixel] = renumbered[plane[pixel]];
  return sc_image_new (labels->width, labels->height, SC_SAMPLE_U16, 1, FALSE, plane);
}

ScImage *
sc_mask_to_image (const ScLabels *labels, const int *numbers, const int *colors)
{
  guint8 palette[256][4] = { { 0 } };
  int highest = 1;

  for (guint i = 0; i < labels->items->len; i++)
    highest = MAX (highest, numbers[i]);
  if (highest > 255 || colors == NULL)
    return to_deep_image (labels, numbers);

  guint8 *plane = g_try_malloc0 ((gsize) labels->width * labels->height);
  if (plane == NULL)
    return NULL;
  for (guint i = 0; i < labels->items->len; i++)
    {
      sc_region_paint (sc_labels_at (labels, i)->region, plane,
                       (ScRect){ 0, 0, labels->width, labels->height }, numbers[i]);
      for (int c = 0; c < 3; c++)
        palette[numbers[i]][c] = colors[i] >> (16 - 8 * c) & 255;
    }
  for (int i = 0; i <= highest; i++)
    palette[i][3] = 255;

  ScImage *image = sc_image_new (labels->width, labels->height, SC_SAMPLE_U8, 1, FALSE, plane);
  image->palette = g_bytes_new (palette, (highest + 1) * sizeof palette[0]);
  return image;
}
