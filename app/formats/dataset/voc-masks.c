#include "config.h"

#include "app/formats/dataset/voc-masks.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/dataset/voc.h"
#include "app/formats/image/decode.h"
#include "app/formats/image/encode.h"
#include "app/formats/labels/layer-file.h"
#include "app/formats/labels/mask-file.h"
#include "app/formats/labels/png-indices.h"
#include "app/io/io.h"

/* In a mask of 8 bits. */
#define VOID 255
#define NO_COLOR (-1)
/* More mean a photo, or a mask that was scaled or compressed. */
#define MOST_COLORS 1024

typedef struct
{
  ScLabels *labels; /* by the mask's numbers; other colors than VOC's come after VOID */
  int colors[VOID + 1 + MOST_COLORS]; /* of those numbers */
  gboolean has_colors;
} Mask;

static void
free_mask (Mask *mask)
{
  g_clear_pointer (&mask->labels, sc_labels_unref);
  g_free (mask);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Mask, free_mask)

static int
read_color (const ScImage *image, ptrdiff_t pixel)
{
  ScLayerPixel read = sc_layer_read (image, pixel);
  int shift = image->format.type == SC_SAMPLE_U8 ? 0 : 8;

  return !read.visible ? 0
                       : (int) read.color[0] >> shift << 16 | (int) read.color[1] >> shift << 8
                             | (int) read.color[2] >> shift;
}

/* `others` counts the colors that are neither VOC's nor grey. Returns -1 if they are too many. */
static int
number_color (GHashTable *numbers, int rgb, int *others)
{
  gpointer found = NULL;

  if (g_hash_table_lookup_extended (numbers, GINT_TO_POINTER (rgb), NULL, &found))
    return GPOINTER_TO_INT (found);
  if (*others == MOST_COLORS)
    return -1;
  g_hash_table_insert (numbers, GINT_TO_POINTER (rgb), GINT_TO_POINTER (VOID + ++*others));
  return VOID + *others;
}

/* Numbers may have been saved as three equal channels. VOC's own greys are multiples of 64. */
static gboolean
has_grey_numbers (const ScImage *image)
{
  for (ptrdiff_t pixel = 0; pixel < sc_index (0, image->height, image->width); pixel++)
    {
      int grey = read_color (image, pixel) & 255;

      if (grey % 64 != 0 && grey != VOID)
        return TRUE;
    }
  return FALSE;
}

static gboolean
number_colors (const ScImage *image, uint16_t *plane, Mask *mask)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  gboolean is_grey = !sc_layer_has_color (image), is_voc = !is_grey || !has_grey_numbers (image);
  int others = 0, number = 0, last = 0;

  for (int i = 0; is_grey && i <= VOID; i++)
    g_hash_table_insert (numbers, GINT_TO_POINTER (i * 0x010101), GINT_TO_POINTER (i));
  for (int i = 0; is_voc && i <= VOID; i++)
    g_hash_table_insert (numbers, GINT_TO_POINTER (sc_voc_color (i)), GINT_TO_POINTER (i));
  for (ptrdiff_t pixel = 0; pixel < sc_index (0, image->height, image->width); pixel++)
    {
      int rgb = read_color (image, pixel);

      if (rgb != last && (number = number_color (numbers, rgb, &others)) < 0)
        return FALSE;
      mask->colors[number] = last = rgb;
      plane[pixel] = number != VOID ? number : 0;
    }
  return TRUE;
}

static Mask *
decode_mask (GBytes *contents, GError **error)
{
  g_autoptr (ScImage) image = sc_image_decode (contents, NULL, error);

  if (image == NULL)
    return NULL;

  ptrdiff_t count = sc_index (0, image->height, image->width);
  g_autofree guint8 *indices = sc_png_read_indices (contents, image->width, image->height);
  g_autofree uint16_t *plane = g_try_new (uint16_t, count);
  g_autoptr (Mask) mask = g_new0 (Mask, 1);
  gboolean by_color = indices == NULL && image->format.colors == 3;

  if (plane == NULL)
    {
      sc_fail_memory (error);
      return NULL;
    }
  if (image->format.type > SC_SAMPLE_U16 || (by_color && !number_colors (image, plane, mask)))
    {
      sc_fail (error, _ ("It has too many colors for a mask"));
      return NULL;
    }
  for (ptrdiff_t pixel = 0; !by_color && pixel < count; pixel++)
    {
      int number = indices != NULL ? indices[pixel] : (int) sc_layer_read (image, pixel).color[0];

      if (indices != NULL)
        mask->colors[number] = read_color (image, pixel);
      plane[pixel] = number != VOID || image->format.type != SC_SAMPLE_U8 ? number : 0;
    }
  mask->has_colors = by_color || indices != NULL;
  mask->labels = sc_labels_new_from_plane (plane, image->width, image->height);
  return g_steal_pointer (&mask);
}

/* `path` may be NULL. */
static gboolean
load_mask (const char *path, Mask **mask, GError **error)
{
  g_autoptr (GBytes) contents = path != NULL ? sc_read_file (path, error) : NULL;

  if (path == NULL || (contents != NULL && (*mask = decode_mask (contents, error)) != NULL))
    return TRUE;
  sc_error_name_file (error, path);
  return FALSE;
}

/* The class that a number of the class mask stands for, from 1. CVAT's masks go by color. */
static guint
find_class (const ScDataset *set, const Mask *mask, guint number)
{
  const int *colors = (const int *) set->colors->data;
  int rgb = mask->has_colors ? mask->colors[number] : NO_COLOR;

  if (rgb == NO_COLOR || (number <= set->colors->len && colors[number - 1] == rgb))
    return number;
  for (guint i = 0; i < set->colors->len; i++)
    if (colors[i] == rgb)
      return i + 1;
  return rgb == set->background && rgb != 0 ? 0 : number;
}

/* Returns NULL for the background. */
static char *
name_class (const ScDataset *set, const ScEntry *entry, const Mask *mask, guint number,
            GPtrArray *notes)
{
  guint place = number > 0 ? find_class (set, mask, number) : 0;

  if (place <= set->colors->len)
    return place > 0 ? g_strdup (set->classes->pdata[place - 1]) : NULL;

  char *name = mask->has_colors && number > VOID ? g_strdup_printf ("#%06x", mask->colors[number])
                                                 : g_strdup_printf ("class_%u", number);

  sc_messages_add (notes, entry->class_mask,
                   _ ("A class that labelmap.txt does not list is called “%s”."), name);
  return name;
}

static guint
find_commonest (const ScLabels *classes, const ScRegion *region)
{
  gint64 most = 0;
  guint number = 0;

  for (guint i = 0; i < classes->items->len; i++)
    {
      g_autoptr (ScRegion) shared = sc_region_intersect (region, sc_labels_at (classes, i)->region);

      if (shared != NULL && shared->area > most)
        {
          most = shared->area;
          number = sc_labels_at (classes, i)->id;
        }
    }
  return number;
}

gboolean
sc_voc_read_masks (const ScDataset *set, const ScEntry *entry, ScEntry *read, GPtrArray *notes,
                   GError **error)
{
  g_autoptr (Mask) objects = NULL;
  g_autoptr (Mask) classes = NULL;

  if (!load_mask (entry->object_mask, &objects, error)
      || !load_mask (entry->class_mask, &classes, error))
    return FALSE;

  g_assert (objects != NULL || classes != NULL);

  /* Then the classes are the XML file's, by their places in it. */
  if (classes == NULL && entry->problems->len > 0)
    return sc_fail (error, "%s", (char *) entry->problems->pdata[0]);
  if (classes == NULL && entry->failure != NULL)
    {
      sc_fail (error, "%s", entry->failure->message);
      sc_error_name_file (error, entry->source);
      return FALSE;
    }

  /* Without a mask of objects, each class is one. */
  const ScLabels *labels = objects != NULL ? objects->labels : classes->labels;

  if (classes != NULL
      && (classes->labels->width != labels->width || classes->labels->height != labels->height))
    {
      sc_fail (error, _ ("It is %d×%d pixels, but the image is %d×%d"), classes->labels->width,
               classes->labels->height, labels->width, labels->height);
      sc_error_name_file (error, entry->class_mask);
      return FALSE;
    }
  read->width = labels->width;
  read->height = labels->height;
  for (guint i = 0; i < labels->items->len; i++)
    {
      const ScLabel *label = sc_labels_at (labels, i);
      g_autofree char *name =
          classes != NULL ? name_class (set, entry, classes,
                                        find_commonest (classes->labels, label->region), notes)
          /* The XML file lists the objects in the order of their numbers. */
          : (guint) label->id <= entry->objects->len
              ? g_strdup (g_array_index (entry->objects, ScEntryObject, label->id - 1).class_name)
              : NULL;

      if (objects != NULL || name != NULL)
        sc_entry_add_shape (read, sc_entry_add_object (read, name, NULL, FALSE),
                            (ScShape){ SC_SHAPE_REGION, .region = sc_region_ref (label->region) });
    }
  return TRUE;
}

GBytes *
sc_voc_encode_mask (const ScSample *sample, gboolean by_class, GError **error)
{
  g_autoptr (ScLabels) labels = sc_labels_new (sample->width, sample->height);
  g_autofree int *numbers = g_new (int, sample->n_objects + 1),
                 *colors = g_new0 (int, sample->n_objects + 1);
  int highest = 0;

  for (int i = 0; i < sample->n_objects; i++)
    {
      sc_labels_add (labels, i + 1, sc_region_ref (sample->objects[i].region));
      numbers[i] = by_class ? sample->objects[i].class_number : i + 1;
      colors[i] = sc_voc_color (numbers[i]);
      highest = MAX (highest, numbers[i]);
    }

  /* One more number, without pixels, makes it a mask of 16 bits, where 255 is not void. */
  numbers[sample->n_objects] = VOID + 1;
  if (highest == VOID && sample->n_objects < SC_MAX_OBJECTS)
    sc_labels_add (labels, sample->n_objects + 1, NULL);

  g_autoptr (ScImage) image = sc_mask_to_image (labels, numbers, colors);

  if (image != NULL)
    return sc_image_encode (image, SC_FORMAT_PNG, error);
  sc_fail_memory (error);
  return NULL;
}
