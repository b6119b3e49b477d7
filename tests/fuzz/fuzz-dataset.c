/* The first byte chooses the parser. What it finds is filled, traced and filled again. */

#include "app/formats/dataset/coco.h"
#include "app/formats/dataset/fill.h"
#include "app/formats/dataset/labelme.h"
#include "app/formats/dataset/outline.h"
#include "app/formats/dataset/voc.h"
#include "app/formats/dataset/yolo.h"
#include "tests/fuzz/fuzz.h"

#define WIDTH 40
#define HEIGHT 30

static void
read_json (GBytes *contents, ScDataset *set)
{
  g_autoptr (JsonObject) root = sc_json_parse (contents, 10000, NULL);

  if (sc_coco_is_likely (root))
    sc_coco_read (root, "set.json", set);
  else if (sc_labelme_is_likely (root))
    sc_labelme_read (root, "a.json", set);
}

static void
check_shape (const ScShape *shape)
{
  g_autoptr (ScRegion) region = NULL;

  /* Run lengths have a size of their own, and images a fuzzer of their own. */
  if (shape->kind == SC_SHAPE_REGION || shape->kind == SC_SHAPE_BITMAP
      || !sc_shape_fill (shape, WIDTH, HEIGHT, &region, NULL) || region == NULL)
    return;

  g_autoptr (GPtrArray) parts = sc_outline_trace (region, 0.1, NULL);
  g_autoptr (GArray) polygon = sc_outline_join (parts);
  g_autoptr (ScRegion) again = sc_fill_centres (polygon, WIDTH, HEIGHT);

  g_assert_true (sc_region_equal (region, again));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (data + (size > 0), size - (size > 0));
  g_autoptr (ScDataset) set = sc_dataset_new ();
  int kind = size > 0 ? data[0] : 0;

  if (kind == 'j')
    read_json (contents, set);
  else if (kind == 't' && sc_yolo_is_likely (contents))
    sc_yolo_read (contents, "a.txt", FALSE, set);
  else if (kind == 'y' && sc_yolo_read_yaml (contents, set, NULL))
    g_bytes_unref (sc_yolo_encode_yaml (set->classes));
  else if (kind == 'n')
    sc_yolo_read_names (contents, set, NULL);
  else if (kind == 'l')
    sc_voc_read_labelmap (contents, set, NULL);
  else if (kind == 'x')
    sc_voc_read_boxes (contents, "a.xml", set);

  for (guint i = 0; i < set->entries->len; i++)
    {
      const ScEntry *entry = set->entries->pdata[i];

      for (guint j = 0; j < entry->shapes->len; j++)
        check_shape (&g_array_index (entry->shapes, ScShape, j));
    }
  return 0;
}
