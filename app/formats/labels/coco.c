#include "app/formats/labels/coco.h"

#include "app/document/classes.h"
#include "app/formats/labels/runs.h"
#include "app/io/json.h"

static JsonObject *
add_entry (JsonObject *root, const char *list, int id)
{
  JsonObject *entry = json_object_new ();

  json_object_set_int_member (entry, "id", id);
  json_array_add_object_element (json_object_get_array_member (root, list), entry);
  return entry;
}

static void
add_annotation (JsonObject *root, const ScObject *object, const ScRegion *region,
                const ScImage *image, int category)
{
  JsonObject *annotation = add_entry (root, "annotations", object->id),
             *segmentation = json_object_new ();
  g_autofree char *counts =
      sc_runs_encode (region, (ScRunGrid){ image->width, image->height, SC_RUNS_DOWN_COLUMNS });
  ScRect box = region != NULL ? region->bounds : (ScRect){ 0 };

  json_object_set_array_member (segmentation, "size",
                                sc_json_new_ints ((const int[]){ image->height, image->width }, 2));
  json_object_set_string_member (segmentation, "counts", counts);
  json_object_set_int_member (annotation, "image_id", 1);
  json_object_set_int_member (annotation, "category_id", category);
  json_object_set_int_member (annotation, "iscrowd", object->crowd);
  json_object_set_int_member (annotation, "area", region != NULL ? region->area : 0);
  json_object_set_array_member (
      annotation, "bbox",
      sc_json_new_ints ((const int[]){ box.x, box.y, box.width, box.height }, 4));
  json_object_set_object_member (annotation, "segmentation", segmentation);
  if (object->name != NULL)
    sc_json_set_text (annotation, "name", object->name);
}

GBytes *
sc_coco_encode (const ScDocument *document, const ScLabels *labels)
{
  const ScImage *image = document->image;
  g_autofree char *name = g_path_get_basename (image->path != NULL ? image->path : "pasted.png");
  g_auto (GStrv) classes = sc_classes_list (document);
  g_autoptr (JsonObject) root = json_object_new ();

  json_object_set_array_member (root, "images", json_array_new ());
  json_object_set_array_member (root, "annotations", json_array_new ());
  json_object_set_object_member (root, "info", json_object_new ());
  json_object_set_array_member (root, "categories", json_array_new ());

  JsonObject *entry = add_entry (root, "images", 1);
  sc_json_set_text (entry, "file_name", name);
  json_object_set_int_member (entry, "width", image->width);
  json_object_set_int_member (entry, "height", image->height);
  for (int i = 0; classes[i] != NULL; i++)
    sc_json_set_text (add_entry (root, "categories", i + 1), "name", classes[i]);

  for (guint i = 0; i < labels->items->len; i++)
    {
      const ScLabel *label = sc_labels_at (labels, i);
      const ScObject *object = sc_document_find_object (document, label->id);

      /* Scripts for a single object count on its annotation. */
      if (label->region != NULL || labels->items->len == 1)
        add_annotation (root, object, label->region, image,
                        sc_classes_number ((const char *const *) classes, object));
    }
  return sc_json_encode (root);
}
