#include "config.h"

#include "app/formats/dataset/labelme.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/formats/dataset/outline.h"

/* The release whose layout the files have. */
#define VERSION "5.0.1"
#define INSET 0.25

typedef struct
{
  const char *name;
  ScShapeKind kind;
  guint fewest, most; /* points */
} ShapeType;

static const ShapeType types[] = {
  { "polygon", SC_SHAPE_INCLUSIVE_POLYGON, 3, G_MAXUINT },
  { "rectangle", SC_SHAPE_RECTANGLE, 2, 2 },
  { "circle", SC_SHAPE_CIRCLE, 2, 2 },
  { "mask", SC_SHAPE_BITMAP, 2, 2 },
  { "oriented_rectangle", SC_SHAPE_INCLUSIVE_POLYGON, 4, 4 },
  /* As X-AnyLabeling writes them. */
  { "rectangle", SC_SHAPE_INCLUSIVE_POLYGON, 4, 4 },
  { "rotation", SC_SHAPE_INCLUSIVE_POLYGON, 4, 4 },
};

static const char *const types_without_area[] = { "point", "points", "line", "linestrip", NULL };

static JsonNode *
get (JsonObject *object, const char *name)
{
  return object != NULL ? json_object_get_member (object, name) : NULL;
}

gboolean
sc_labelme_is_likely (JsonObject *root)
{
  return sc_json_array (get (root, "shapes")) != NULL;
}

static GArray *
read_points (JsonArray *list)
{
  g_autoptr (GArray) vertices = sc_polygon_new ();

  for (guint i = 0; list != NULL && i < json_array_get_length (list); i++)
    {
      JsonArray *pair = sc_json_array (json_array_get_element (list, i));
      ScVertex vertex = { 0 };

      if (pair == NULL || json_array_get_length (pair) != 2
          || !sc_json_number (json_array_get_element (pair, 0), &vertex.x)
          || !sc_json_number (json_array_get_element (pair, 1), &vertex.y)
          || MAX (fabs (vertex.x), fabs (vertex.y)) > SC_MAX_COORDINATE)
        return NULL;
      g_array_append_val (vertices, vertex);
    }
  return g_steal_pointer (&vertices);
}

/* Shapes of one label and one group are one object. */
static guint
find_object (ScEntry *entry, GHashTable *groups, JsonObject *members, const char *label)
{
  int group = 0;
  g_autofree char *key = sc_json_int (get (members, "group_id"), G_MININT, G_MAXINT, &group)
                             ? g_strdup_printf ("%d %s", group, label)
                             : NULL;
  gpointer found = NULL;

  if (key != NULL && g_hash_table_lookup_extended (groups, key, NULL, &found))
    return GPOINTER_TO_UINT (found);

  guint object =
      sc_entry_add_object (entry, label, sc_json_string (get (members, "description")), FALSE);

  if (key != NULL)
    g_hash_table_insert (groups, g_steal_pointer (&key), GUINT_TO_POINTER (object));
  return object;
}

/* Returns the name of a member that is wrong, or NULL. */
static const char *
read_shape (ScEntry *entry, GHashTable *groups, JsonObject *members)
{
  const char *label = sc_json_string (get (members, "label")),
             *name = sc_json_string (get (members, "shape_type")),
             *mask = sc_json_string (get (members, "mask"));
  g_autoptr (GArray) vertices = read_points (sc_json_array (get (members, "points")));
  const ShapeType *type = NULL;
  gboolean is_known = FALSE;

  if (label == NULL)
    return "label";
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (types[i].name, name != NULL ? name : "polygon"))
      {
        is_known = TRUE;
        if (vertices != NULL && vertices->len >= types[i].fewest && vertices->len <= types[i].most)
          type = &types[i];
      }
  if (name != NULL && g_strv_contains (types_without_area, name))
    {
      sc_messages_add (entry->notes, entry->source,
                       _ ("“%s” is left out: a shape of the type “%s” has no area."), label, name);
      return NULL;
    }
  if (type == NULL)
    return is_known ? "points" : "shape_type";

  gsize size = 0;
  g_autofree guint8 *png =
      type->kind == SC_SHAPE_BITMAP && mask != NULL ? g_base64_decode (mask, &size) : NULL;

  if (type->kind == SC_SHAPE_BITMAP && size == 0)
    return "mask";
  sc_entry_add_shape (entry, find_object (entry, groups, members, label),
                      (ScShape){ type->kind, g_steal_pointer (&vertices),
                                 .bitmap = size > 0 ? g_bytes_new (png, size) : NULL });
  return NULL;
}

static const char *
get_image_data (JsonObject *root)
{
  const char *text = sc_json_string (get (root, "imageData"));

  return text != NULL && *text != '\0' ? text : NULL;
}

GBytes *
sc_labelme_read_image (JsonObject *root)
{
  gsize size = 0;
  guint8 *file =
      get_image_data (root) != NULL ? g_base64_decode (get_image_data (root), &size) : NULL;

  return g_bytes_new_take (file, size);
}

void
sc_labelme_read (JsonObject *root, const char *path, ScDataset *set)
{
  ScEntry *entry = sc_dataset_add_entry (set, path, sc_json_string (get (root, "imagePath")));
  JsonArray *shapes = sc_json_array (get (root, "shapes"));
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  entry->last_is_on_top = entry->shares_stem = TRUE;
  entry->has_image_data = get_image_data (root) != NULL;
  sc_json_int (get (root, "imageWidth"), 1, G_MAXINT, &entry->width);
  sc_json_int (get (root, "imageHeight"), 1, G_MAXINT, &entry->height);
  for (guint i = 0; i < json_array_get_length (shapes); i++)
    {
      const char *wrong =
          read_shape (entry, groups, sc_json_object (json_array_get_element (shapes, i)));

      if (wrong != NULL)
        sc_messages_add (entry->problems, path, _ ("Entry %u of “%s” has no valid “%s”"), i + 1,
                         "shapes", wrong);
    }
}

static JsonArray *
describe_points (const GArray *polygon)
{
  JsonArray *points = json_array_new ();

  for (guint i = 0; i < polygon->len; i++)
    {
      JsonArray *pair = json_array_new ();

      json_array_add_double_element (pair, sc_polygon_at (polygon, i).x);
      json_array_add_double_element (pair, sc_polygon_at (polygon, i).y);
      json_array_add_array_element (points, pair);
    }
  return points;
}

static void
add_shapes (JsonArray *shapes, const ScSampleObject *item)
{
  g_autoptr (GPtrArray) polygons = sc_outline_trace (item->region, INSET, NULL);

  for (guint i = 0; i < polygons->len; i++)
    {
      JsonObject *members = json_object_new ();

      sc_json_set_text (members, "label", item->class_name);
      json_object_set_array_member (members, "points", describe_points (polygons->pdata[i]));
      if (polygons->len > 1)
        json_object_set_int_member (members, "group_id", item->object->id);
      else
        json_object_set_null_member (members, "group_id");
      sc_json_set_text (members, "description",
                        item->object->name != NULL ? item->object->name : "");
      json_object_set_string_member (members, "shape_type", "polygon");
      json_object_set_object_member (members, "flags", json_object_new ());
      json_array_add_object_element (shapes, members);
    }
}

GBytes *
sc_labelme_encode (const ScSample *sample)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *shapes = json_array_new ();

  for (int i = 0; i < sample->n_objects; i++)
    add_shapes (shapes, &sample->objects[i]);
  json_object_set_string_member (root, "version", VERSION);
  json_object_set_object_member (root, "flags", json_object_new ());
  json_object_set_array_member (root, "shapes", shapes);
  sc_json_set_text (root, "imagePath", sample->image);
  json_object_set_null_member (root, "imageData");
  json_object_set_int_member (root, "imageHeight", sample->height);
  json_object_set_int_member (root, "imageWidth", sample->width);
  return sc_json_encode (root);
}
