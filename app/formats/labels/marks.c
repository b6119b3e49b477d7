#include "config.h"

#include "app/formats/labels/marks.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/decode.h"
#include "app/formats/labels/png-indices.h"
#include "app/io/io.h"
#include "gpu/cut/seeds.h"
#include "gpu/pixels/pixels-math.h"

/* How far green or red must stand above the other two channels, of 255. A stroke's soft rim over
 * black or white counts where it is at least this strong. */
#define STROKE_SATURATION 64.0f
/* A mask's soft edge is thin. A file with more middle tones than this is a picture. */
#define LARGEST_SOFT_SHARE 0.35

typedef struct
{
  float color[3]; /* as stored */
  gboolean visible;
} Mark;

static Mark
read_mark (const ScImage *image, ptrdiff_t pixel)
{
  const ScSampleFormat *format = &image->format;
  const void *samples = g_bytes_get_data (image->samples, NULL);
  ptrdiff_t first = pixel * (format->colors + format->has_alpha);
  Mark mark = { .visible = !format->has_alpha
                           || 2 * sc_load_sample (samples, format->type, first + format->colors)
                                  >= sc_sample_full_scale (format->type) };

  for (int c = 0; c < 3; c++)
    mark.color[c] = sc_load_sample (samples, format->type, first + MIN (c, format->colors - 1));
  return mark;
}

static gboolean
is_grey (Mark mark)
{
  return mark.color[0] == mark.color[1] && mark.color[1] == mark.color[2];
}

static gboolean
has_color (const ScImage *image)
{
  for (ptrdiff_t pixel = 0;
       image->format.colors == 3 && pixel < sc_index (0, image->height, image->width); pixel++)
    {
      Mark mark = read_mark (image, pixel);
      if (mark.visible && !is_grey (mark))
        return TRUE;
    }
  return FALSE;
}

/* Returns FALSE if no pixel is green or red. */
static gboolean
read_painted (const ScImage *image, guint8 *seeds)
{
  float margin = STROKE_SATURATION / 255 * sc_sample_full_scale (image->format.type);
  guint8 found = 0;

  for (ptrdiff_t pixel = 0; pixel < sc_index (0, image->height, image->width); pixel++)
    {
      Mark mark = read_mark (image, pixel);
      if (mark.visible && mark.color[1] >= MAX (mark.color[0], mark.color[2]) + margin)
        seeds[pixel] = SC_SEED_OBJECT;
      else if (mark.visible && mark.color[0] >= MAX (mark.color[1], mark.color[2]) + margin)
        seeds[pixel] = SC_SEED_BACKGROUND;
      found |= seeds[pixel];
    }
  return found != 0;
}

static gboolean
read_numbered (const ScImage *image, guint8 *seeds, GError **error)
{
  for (ptrdiff_t pixel = 0; pixel < sc_index (0, image->height, image->width); pixel++)
    {
      Mark mark = read_mark (image, pixel);
      float value = mark.visible ? mark.color[0] : 0;

      /* Editors widen 8 bits to 16 by repeating the byte. */
      if (image->format.type == SC_SAMPLE_U16 && value >= 257)
        value /= 257;
      if (value != SC_SEED_NONE && value != SC_SEED_OBJECT && value != SC_SEED_BACKGROUND)
        return sc_fail (error,
                        _ ("Pixel %d, %d has the grey value %g, but strokes are 0 (none), 1 "
                           "(object) and 2 (background), or painted green and red"),
                        (int) (pixel % image->width), (int) (pixel / image->width), mark.color[0]);
      seeds[pixel] = (guint8) value;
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
          && read_mark (image, (ptrdiff_t) pixel).color[seeds[pixel] == SC_SEED_OBJECT] > 128)
        meaning[indices[pixel]] = seeds[pixel];
    }
  if (indices == NULL || meaning[0] != SC_SEED_NONE
      || (meaning[1] | meaning[2]) == (SC_SEED_OBJECT | SC_SEED_BACKGROUND)
      || meaning[1] == SC_SEED_OBJECT || meaning[2] == SC_SEED_OBJECT)
    return FALSE;
  memcpy (seeds, indices, count);
  return TRUE;
}

static ScImage *
decode_same_size (GBytes *contents, const ScImage *photo, GError **error)
{
  g_autoptr (ScImage) image = sc_image_decode (contents, NULL, error);

  if (image == NULL || (image->width == photo->width && image->height == photo->height))
    return g_steal_pointer (&image);
  sc_fail (error, _ ("It is %d×%d pixels, but the image is %d×%d"), image->width, image->height,
           photo->width, photo->height);
  return NULL;
}

static gboolean
read_seeds (GBytes *contents, const ScImage *image, guint8 *seeds, GError **error)
{
  if (!has_color (image))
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

GBytes *
sc_seeds_decode (GBytes *contents, const ScImage *photo, GError **error)
{
  g_autoptr (ScImage) image = decode_same_size (contents, photo, error);
  if (image == NULL)
    return NULL;

  gsize count = (gsize) image->width * image->height;
  g_autofree guint8 *seeds = g_malloc0 (count);
  return read_seeds (contents, image, seeds, error)
             ? g_bytes_new_take (g_steal_pointer (&seeds), count)
             : NULL;
}

static gboolean
read_visible (const ScImage *image, guint8 *mask)
{
  ptrdiff_t count = sc_index (0, image->height, image->width), visible = 0;

  for (ptrdiff_t pixel = 0; image->format.has_alpha && pixel < count; pixel++)
    {
      mask[pixel] = read_mark (image, pixel).visible ? 255 : 0;
      visible += mask[pixel] != 0;
    }
  return visible > 0 && visible < count;
}

static float
read_brightness (const ScImage *image, ptrdiff_t pixel)
{
  Mark mark = read_mark (image, pixel);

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

/* Label files have 0 for the background, in black, and some have 255 for the undecided rim. */
static gboolean
read_labels (GBytes *contents, const ScImage *image, guint8 *mask)
{
  g_autofree guint8 *indices = sc_png_read_indices (contents, image->width, image->height);
  gboolean has_object = FALSE, has_background = FALSE;

  for (ptrdiff_t pixel = 0; indices != NULL && pixel < sc_index (0, image->height, image->width);
       pixel++)
    {
      Mark mark = read_mark (image, pixel);

      if (indices[pixel] == 0 ? read_brightness (image, pixel) > 0 : is_grey (mark))
        return FALSE;
      mask[pixel] = indices[pixel] != 0 && indices[pixel] != 255 ? 255 : 0;
      has_object |= mask[pixel] != 0;
      has_background |= indices[pixel] == 0;
    }
  return has_object && has_background;
}

GBytes *
sc_mask_decode (GBytes *contents, const ScImage *photo, GError **error)
{
  g_autoptr (ScImage) image = decode_same_size (contents, photo, error);

  if (image == NULL)
    return NULL;

  gsize count = (gsize) image->width * image->height;
  g_autofree guint8 *mask = g_malloc0 (count);

  if (read_visible (image, mask) || read_labels (contents, image, mask)
      || read_bright (image, mask, error))
    return g_bytes_new_take (g_steal_pointer (&mask), count);
  return NULL;
}

static GBytes *
load (GBytes *(*decode) (GBytes *, const ScImage *, GError **), const char *path,
      const ScImage *photo, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (path, error);
  GBytes *marks = contents != NULL ? decode (contents, photo, error) : NULL;

  if (marks == NULL)
    sc_error_name_file (error, path);
  return marks;
}

GBytes *
sc_seeds_load (const char *path, const ScImage *photo, GError **error)
{
  return load (sc_seeds_decode, path, photo, error);
}

GBytes *
sc_mask_load (const char *path, const ScImage *photo, GError **error)
{
  return load (sc_mask_decode, path, photo, error);
}
