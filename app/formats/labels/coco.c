#include "app/formats/labels/coco.h"

#include "app/io/json.h"

/* The lengths of the runs down the columns, starting with the background's. */
static GArray *
count_runs (const ScImage *mask, int *area)
{
  const guint8 *pixels = g_bytes_get_data (mask->samples, NULL);
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (int));
  int length = 0;

  for (int x = 0; x < mask->width; x++)
    for (int y = 0; y < mask->height; y++)
      {
        guint is_object = pixels[sc_index (x, y, mask->width)] != 0;

        if (is_object != runs->len % 2)
          {
            g_array_append_val (runs, length);
            length = 0;
          }
        length++;
        *area += (int) is_object;
      }
  return g_array_append_val (runs, length);
}

/* COCO's text form: from the fourth run on, the difference from the run two before, in signed
 * groups of five bits with a sixth that says more follow. */
static char *
compress_runs (const GArray *runs)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < runs->len; i++)
    {
      int value = g_array_index (runs, int, i) - (i > 2 ? g_array_index (runs, int, i - 2) : 0);

      for (; value < -16 || value > 15; value >>= 5)
        g_string_append_c (text, '0' + 32 + (value & 31));
      g_string_append_c (text, '0' + (value & 31));
    }
  return g_string_free (text, FALSE);
}

/* Adds a list of one entry, and returns the entry. */
static JsonObject *
add_list (JsonObject *root, const char *name)
{
  JsonArray *list = json_array_new ();
  JsonObject *entry = json_object_new ();

  json_object_set_int_member (entry, "id", 1);
  json_array_add_object_element (list, entry);
  json_object_set_array_member (root, name, list);
  return entry;
}

GBytes *
sc_coco_encode (const ScImage *mask, const char *image_name)
{
  int area = 0;
  g_autoptr (GArray) runs = count_runs (mask, &area);
  g_autofree char *counts = compress_runs (runs);
  g_autoptr (JsonObject) root = json_object_new ();
  JsonObject *image = add_list (root, "images"), *annotation = add_list (root, "annotations"),
             *segmentation = json_object_new ();
  ScRect box = sc_image_bound_nonzero (mask);

  json_object_set_object_member (root, "info", json_object_new ());
  json_object_set_string_member (add_list (root, "categories"), "name", "object");
  sc_json_set_text (image, "file_name", image_name);
  json_object_set_int_member (image, "width", mask->width);
  json_object_set_int_member (image, "height", mask->height);
  json_object_set_array_member (segmentation, "size",
                                sc_json_new_ints ((const int[]){ mask->height, mask->width }, 2));
  json_object_set_string_member (segmentation, "counts", counts);
  json_object_set_int_member (annotation, "image_id", 1);
  json_object_set_int_member (annotation, "category_id", 1);
  json_object_set_int_member (annotation, "iscrowd", 0);
  json_object_set_int_member (annotation, "area", area);
  json_object_set_array_member (
      annotation, "bbox",
      sc_json_new_ints ((const int[]){ box.x, box.y, box.width, box.height }, 4));
  json_object_set_object_member (annotation, "segmentation", segmentation);
  return sc_json_encode (root);
}
