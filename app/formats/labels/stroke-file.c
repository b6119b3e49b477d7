#include "config.h"

#include "app/formats/labels/stroke-file.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/labels/layer-file.h"
#include "app/formats/labels/png-indices.h"
#include "app/io/io.h"

/* How far green or red must stand above the other two channels, of 255. A stroke's soft rim over
 * black or white counts where it is at least this strong. */
#define STROKE_SATURATION 64.0f

/* Returns FALSE if no pixel is green or red. */
static gboolean
read_painted (const ScImage *image, guint8 *seeds)
{
  float margin = STROKE_SATURATION / 255 * sc_sample_full_scale (image->format.type);
  guint8 found = 0;

  for (ptrdiff_t pixel = 0, end; pixel < sc_index (0, image->height, image->width); pixel = end)
    {
      ScLayerPixel mark = sc_layer_read (image, pixel);

      end = sc_layer_skip_run (image, pixel);
      if (mark.visible && mark.color[1] >= MAX (mark.color[0], mark.color[2]) + margin)
        memset (seeds + pixel, SC_SEED_OBJECT, end - pixel);
      else if (mark.visible && mark.color[0] >= MAX (mark.color[1], mark.color[2]) + margin)
        memset (seeds + pixel, SC_SEED_BACKGROUND, end - pixel);
      found |= seeds[pixel];
    }
  return found != 0;
}

static gboolean
read_numbered (const ScImage *image, guint8 *seeds, GError **error)
{
  for (ptrdiff_t pixel = 0, end; pixel < sc_index (0, image->height, image->width); pixel = end)
    {
      ScLayerPixel mark = sc_layer_read (image, pixel);
      float value = mark.visible ? mark.color[0] : 0;

      /* Editors widen 8 bits to 16 by repeating the byte. */
      if (image->format.type == SC_SAMPLE_U16 && value >= 257)
        value /= 257;
      if (value != SC_SEED_NONE && value != SC_SEED_OBJECT && value != SC_SEED_BACKGROUND)
        return sc_fail (error,
                        _ ("Pixel %d, %d has the grey value %g, but strokes are 0 (none), 1 "
                           "(object) and 2 (background), or painted green and red"),
                        (int) (pixel % image->width), (int) (pixel / image->width), mark.color[0]);
      end = sc_layer_skip_run (image, pixel);
      if (value != SC_SEED_NONE)
        memset (seeds + pixel, (int) value, end - pixel);
    }
  return TRUE;
}

/* A palette's indices are the labels, unless its colours say otherwise: editors number a painted
 * layer's colours in any order. */
static gboolean
read_indexed (GBytes *contents, const ScImage *image, guint8 *seeds)
{
  gsize count = (gsize) image->width * image->height;
  g_autofree guint8 *indices = sc_png_read_indices (contents, image->width, image->height);
  guint8 meaning[3] = { 0, 0, 0 };

  for (gsize pixel = 0; indices != NULL && pixel < count; pixel++)
    {
      if (indices[pixel] > SC_SEED_BACKGROUND)
        return FALSE;
      /* Only pure paint counts: the PASCAL VOC palette shows label 1 dark red and 2 dark green. */
      if (seeds[pixel] != SC_SEED_NONE
          && sc_layer_read (image, (ptrdiff_t) pixel).color[seeds[pixel] == SC_SEED_OBJECT] > 128)
        meaning[indices[pixel]] = seeds[pixel];
    }
  if (indices == NULL || meaning[0] != SC_SEED_NONE
      || (meaning[1] | meaning[2]) == (SC_SEED_OBJECT | SC_SEED_BACKGROUND)
      || meaning[1] == SC_SEED_OBJECT || meaning[2] == SC_SEED_OBJECT)
    return FALSE;
  memcpy (seeds, indices, count);
  return TRUE;
}

static gboolean
read_seeds (GBytes *contents, const ScImage *image, guint8 *seeds, GError **error)
{
  if (!sc_layer_has_color (image))
    {
      g_autoptr (GError) not_numbered = NULL;
      if (read_numbered (image, seeds, &not_numbered) || read_indexed (contents, image, seeds))
        return TRUE;
      g_propagate_error (error, g_steal_pointer (&not_numbered));
      return FALSE;
    }

  gboolean painted = read_painted (image, seeds);
  return read_indexed (contents, image, seeds) || painted
         || sc_fail (error, _ ("It has colors, but neither green (object) nor red (background)"));
}

gboolean
sc_strokes_decode (GBytes *contents, const ScImage *photo, ScMarks *marks, GError **error)
{
  g_autoptr (ScImage) image = sc_layer_decode (contents, photo, error);
  if (image == NULL)
    return FALSE;

  g_autofree guint8 *seeds = g_try_malloc0 ((gsize) image->width * image->height);
  if (seeds == NULL)
    return sc_fail_memory (error);
  if (!read_seeds (contents, image, seeds, error))
    return FALSE;
  sc_marks_clear (marks);
  *marks = sc_marks_from_seeds (seeds, (ScRect){ 0, 0, image->width, image->height });
  return TRUE;
}

gboolean
sc_strokes_load (const char *path, const ScImage *photo, ScMarks *marks, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);

  if (contents != NULL && sc_strokes_decode (contents, photo, marks, error))
    return TRUE;
  sc_error_name_file (error, path);
  return FALSE;
}

ScImage *
sc_strokes_to_image (ScMarks marks, ScRect bounds)
{
  guint8 *seeds = g_try_malloc0 ((gsize) bounds.width * bounds.height);

  if (seeds == NULL)
    return NULL;
  sc_region_paint (marks.background, seeds, bounds, SC_SEED_BACKGROUND);
  sc_region_paint (marks.object, seeds, bounds, SC_SEED_OBJECT);
  return sc_image_new (bounds.width, bounds.height, SC_SAMPLE_U8, 1, FALSE, seeds);
}
