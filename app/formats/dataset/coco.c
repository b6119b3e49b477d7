#include "config.h"

#include "app/formats/dataset/coco.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/document/image.h"
#include "app/formats/dataset/outline.h"
#include "app/formats/labels/runs.h"

typedef struct
{
  const char *path;
  ScDataset *set;
  GHashTable *entries, *classes; /* by their ids as text */
} Reader;

static JsonNode *
get (JsonObject *object, const char *name)
{
  return object != NULL ? json_object_get_member (object, name) : NULL;
}

static guint
count (JsonArray *array)
{
  return array != NULL ? json_array_get_length (array) : 0;
}

/* Some tools write ids as text. Returns NULL for none. */
static char *
read_id (JsonNode *node)
{
  double number = 0;

  if (!sc_json_number (node, &number))
    return g_strdup (sc_json_string (node));
  return json_node_get_value_type (node) == G_TYPE_INT64
             ? g_strdup_printf ("%" G_GINT64_FORMAT, json_node_get_int (node))
             : g_strdup_printf ("%.17g", number);
}

gboolean
sc_coco_is_likely (JsonObject *root)
{
  return sc_json_array (get (root, "images")) != NULL
         && sc_json_array (get (root, "categories")) != NULL;
}

static void
report_malformed (const Reader *reader, GPtrArray *problems, const char *list, guint index,
                  const char *member)
{
  sc_messages_add (problems, reader->path, _ ("Entry %u of “%s” has no valid “%s”"), index + 1,
                   list, member);
}

typedef struct
{
  double id;
  const char *name;
} Category;

static int
compare_categories (gconstpointer first, gconstpointer second)
{
  const Category *one = first, *other = second;

  return (one->id > other->id) - (one->id < other->id);
}

static void
read_categories (Reader *reader, JsonArray *list)
{
  g_autoptr (GArray) categories = g_array_new (FALSE, FALSE, sizeof (Category));

  for (guint i = 0; i < count (list); i++)
    {
      JsonObject *members = sc_json_object (json_array_get_element (list, i));
      g_autofree char *id = read_id (get (members, "id")), *name = read_id (get (members, "name"));

      if (id == NULL || name == NULL || g_hash_table_contains (reader->classes, id))
        report_malformed (reader, reader->set->problems, "categories", i,
                          name == NULL ? "name" : "id");
      else
        {
          g_array_append_vals (categories, &(Category){ g_ascii_strtod (id, NULL), name }, 1);
          g_hash_table_insert (reader->classes, g_steal_pointer (&id), g_steal_pointer (&name));
        }
    }
  g_array_sort (categories, compare_categories);
  for (guint i = 0; i < categories->len; i++)
    g_ptr_array_add (reader->set->classes,
                     sc_tidy_name (g_array_index (categories, Category, i).name));
}

static int
read_side (JsonNode *node)
{
  g_autofree char *text = read_id (node);
  gint64 side = 0;

  return text != NULL && g_ascii_string_to_signed (text, 10, 1, G_MAXINT, &side, NULL) ? (int) side
                                                                                       : 0;
}

static void
read_images (Reader *reader, JsonArray *list)
{
  for (guint i = 0; i < count (list); i++)
    {
      JsonObject *members = sc_json_object (json_array_get_element (list, i));
      g_autofree char *id = read_id (get (members, "id"));
      const char *name = sc_json_string (get (members, "file_name"));

      /* LVIS has only the address. */
      if (name == NULL)
        name = sc_json_string (get (members, "coco_url"));
      if (name == NULL || *name == '\0')
        report_malformed (reader, reader->set->problems, "images", i, "file_name");
      else if (id == NULL || g_hash_table_contains (reader->entries, id))
        report_malformed (reader, reader->set->problems, "images", i, "id");
      else
        {
          ScEntry *entry = sc_dataset_add_entry (reader->set, reader->path, name);

          entry->width = read_side (get (members, "width"));
          entry->height = read_side (get (members, "height"));
          g_hash_table_insert (reader->entries, g_steal_pointer (&id), entry);
        }
    }
}

/* Returns NULL unless the list holds pairs of coordinates. */
static GArray *
read_vertices (JsonArray *list)
{
  g_autoptr (GArray) vertices = sc_polygon_new ();

  for (guint i = 0; i + 1 < count (list); i += 2)
    {
      ScVertex vertex = { 0 };

      if (!sc_json_number (json_array_get_element (list, i), &vertex.x)
          || !sc_json_number (json_array_get_element (list, i + 1), &vertex.y)
          || MAX (fabs (vertex.x), fabs (vertex.y)) > SC_MAX_COORDINATE)
        return NULL;
      g_array_append_val (vertices, vertex);
    }
  return list != NULL && count (list) % 2 == 0 ? g_steal_pointer (&vertices) : NULL;
}

static gboolean
read_polygons (JsonArray *list, GArray *shapes)
{
  gboolean is_flat = sc_json_array (json_array_get_element (list, 0)) == NULL, has_points = FALSE;

  for (guint i = 0; i < (is_flat ? 1 : count (list)); i++)
    {
      g_autoptr (GArray) vertices =
          read_vertices (is_flat ? list : sc_json_array (json_array_get_element (list, i)));

      if (vertices == NULL)
        return FALSE;
      has_points |= vertices->len > 0;
      if (vertices->len >= 3)
        g_array_append_vals (shapes, &(ScShape){ SC_SHAPE_POLYGON, g_steal_pointer (&vertices) },
                             1);
    }
  return shapes->len > 0 || !has_points;
}

static gboolean
read_lengths (JsonArray *list, ScRunGrid grid, ScRegion **region)
{
  g_autofree int *lengths = g_new (int, count (list));

  for (guint i = 0; i < count (list); i++)
    if (!sc_json_int (json_array_get_element (list, i), 0, G_MAXINT, &lengths[i]))
      return FALSE;
  return sc_runs_to_region (lengths, count (list), grid, region);
}

static gboolean
read_runs (JsonObject *members, ScEntry *entry, GArray *shapes)
{
  JsonArray *size = sc_json_array (get (members, "size"));
  JsonNode *counts = get (members, "counts");
  ScRunGrid grid = { .order = SC_RUNS_DOWN_COLUMNS };
  ScShape shape = { SC_SHAPE_REGION };

  if (count (size) != 2
      || !sc_json_int (json_array_get_element (size, 0), 1, SC_MAX_SIDE, &grid.height)
      || !sc_json_int (json_array_get_element (size, 1), 1, SC_MAX_SIDE, &grid.width)
      || !sc_check_image_size (grid.width, grid.height, NULL)
      || (entry->width > 0 && entry->height > 0
          && (entry->width != grid.width || entry->height != grid.height))
      || !(sc_json_string (counts) != NULL
               ? sc_runs_decode (sc_json_string (counts), grid, &shape.region)
               : read_lengths (sc_json_array (counts), grid, &shape.region)))
    return FALSE;
  entry->width = grid.width;
  entry->height = grid.height;
  g_array_append_val (shapes, shape);
  return TRUE;
}

/* A detection has none, or an empty one. */
static gboolean
read_segmentation (JsonNode *node, ScEntry *entry, GArray *shapes)
{
  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return TRUE;
  if (sc_json_array (node) != NULL)
    return count (sc_json_array (node)) == 0 || read_polygons (sc_json_array (node), shapes);
  return sc_json_object (node) != NULL
         && (json_object_get_size (sc_json_object (node)) == 0
             || read_runs (sc_json_object (node), entry, shapes));
}

static gboolean
read_box (JsonNode *node, GArray *shapes)
{
  g_autoptr (GArray) pairs = read_vertices (sc_json_array (node));

  if (pairs == NULL || pairs->len != 2)
    return FALSE;

  ScVertex at = sc_polygon_at (pairs, 0), size = sc_polygon_at (pairs, 1);

  if (size.x == 0 || size.y == 0)
    return FALSE;

  ScShape box = sc_shape_new_box (at.x, at.y, at.x + size.x, at.y + size.y);

  g_array_append_val (shapes, box);
  return TRUE;
}

static gpointer
look_up (GHashTable *table, JsonNode *id)
{
  g_autofree char *key = read_id (id);

  return key != NULL ? g_hash_table_lookup (table, key) : NULL;
}

static void
read_annotation (Reader *reader, JsonObject *members, guint index)
{
  ScEntry *entry = look_up (reader->entries, get (members, "image_id"));
  const char *class_name = look_up (reader->classes, get (members, "category_id"));
  g_autoptr (GArray) shapes = g_array_new (FALSE, FALSE, sizeof (ScShape));
  const char *wrong = entry == NULL        ? "image_id"
                      : class_name == NULL ? "category_id"
                      : !read_segmentation (get (members, "segmentation"), entry, shapes)
                          ? "segmentation"
                      : shapes->len == 0 && !read_box (get (members, "bbox"), shapes) ? "bbox"
                                                                                      : NULL;

  if (wrong != NULL)
    {
      g_autofree char *id = read_id (get (members, "id"));
      GPtrArray *problems = entry != NULL ? entry->problems : reader->set->problems;

      g_array_set_clear_func (shapes, (GDestroyNotify) sc_shape_clear);
      if (id != NULL)
        sc_messages_add (problems, reader->path,
                         _ ("The annotation with the id %s has no valid “%s”"), id, wrong);
      else
        report_malformed (reader, problems, "annotations", index, wrong);
      return;
    }

  JsonNode *crowd = get (members, "iscrowd");
  guint object = sc_entry_add_object (entry, class_name, sc_json_string (get (members, "name")),
                                      crowd != NULL && JSON_NODE_HOLDS_VALUE (crowd)
                                          && json_node_get_int (crowd) != 0);

  for (guint i = 0; i < shapes->len; i++)
    sc_entry_add_shape (entry, object, g_array_index (shapes, ScShape, i));
}

void
sc_coco_read (JsonObject *root, const char *path, ScDataset *set)
{
  g_autoptr (GHashTable) entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) classes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Reader reader = { path, set, entries, classes };
  JsonArray *annotations = sc_json_array (get (root, "annotations"));

  read_categories (&reader, sc_json_array (get (root, "categories")));
  read_images (&reader, sc_json_array (get (root, "images")));
  if (annotations == NULL && get (root, "annotations") != NULL)
    sc_messages_add (set->problems, path, _ ("It has no valid “%s”"), "annotations");
  for (guint i = 0; i < count (annotations); i++)
    read_annotation (&reader, sc_json_object (json_array_get_element (annotations, i)), i);
}

/* The lists are kept as text, which takes far less memory than json-glib's trees. */
struct ScCocoWriter
{
  gboolean rle;
  int n_images, n_annotations;
  GString *images, *annotations;
};

ScCocoWriter *
sc_coco_writer_new (gboolean rle)
{
  return g_memdup2 (&(ScCocoWriter){ rle, 0, 0, g_string_new (NULL), g_string_new (NULL) },
                    sizeof (ScCocoWriter));
}

void
sc_coco_writer_free (ScCocoWriter *writer)
{
  g_string_free (writer->images, TRUE);
  g_string_free (writer->annotations, TRUE);
  g_free (writer);
}

static void
append_line (GString *list, JsonObject *members)
{
  g_autoptr (GBytes) line = sc_json_encode (members);

  g_string_append (list, list->len > 0 ? ",\n" : "\n");
  g_string_append_len (list, g_bytes_get_data (line, NULL), (gssize) g_bytes_get_size (line) - 1);
}

static JsonObject *
describe_runs (const ScRegion *region, const ScSample *sample)
{
  JsonObject *members = json_object_new ();
  g_autofree char *counts =
      sc_runs_encode (region, (ScRunGrid){ sample->width, sample->height, SC_RUNS_DOWN_COLUMNS });

  json_object_set_array_member (
      members, "size", sc_json_new_ints ((const int[]){ sample->height, sample->width }, 2));
  json_object_set_string_member (members, "counts", counts);
  return members;
}

static JsonArray *
describe_polygons (const GPtrArray *polygons)
{
  JsonArray *lists = json_array_new ();

  for (guint i = 0; i < polygons->len; i++)
    {
      const GArray *polygon = polygons->pdata[i];
      JsonArray *list = json_array_new ();

      for (guint j = 0; j < polygon->len; j++)
        {
          json_array_add_int_element (list, (int) sc_polygon_at (polygon, j).x);
          json_array_add_int_element (list, (int) sc_polygon_at (polygon, j).y);
        }
      json_array_add_array_element (lists, list);
    }
  return lists;
}

static void
add_annotation (ScCocoWriter *writer, const ScSample *sample, const ScSampleObject *item)
{
  g_autoptr (JsonObject) members = json_object_new ();
  gboolean has_holes = FALSE;
  g_autoptr (GPtrArray) polygons = sc_outline_trace (item->region, 0, &has_holes);
  ScRect box = item->region->bounds;

  json_object_set_int_member (members, "id", ++writer->n_annotations);
  json_object_set_int_member (members, "image_id", writer->n_images);
  json_object_set_int_member (members, "category_id", item->class_number);
  if (item->object->name != NULL)
    sc_json_set_text (members, "name", item->object->name);
  json_object_set_int_member (members, "iscrowd", item->object->crowd);
  json_object_set_int_member (members, "area", item->region->area);
  json_object_set_array_member (
      members, "bbox", sc_json_new_ints ((const int[]){ box.x, box.y, box.width, box.height }, 4));
  if (writer->rle || has_holes || item->object->crowd)
    json_object_set_object_member (members, "segmentation", describe_runs (item->region, sample));
  else
    json_object_set_array_member (members, "segmentation", describe_polygons (polygons));
  append_line (writer->annotations, members);
}

void
sc_coco_writer_add (ScCocoWriter *writer, const ScSample *sample)
{
  g_autoptr (JsonObject) members = json_object_new ();

  json_object_set_int_member (members, "id", ++writer->n_images);
  sc_json_set_text (members, "file_name", sample->image);
  json_object_set_int_member (members, "width", sample->width);
  json_object_set_int_member (members, "height", sample->height);
  append_line (writer->images, members);
  for (int i = 0; i < sample->n_objects; i++)
    add_annotation (writer, sample, &sample->objects[i]);
}

GBytes *
sc_coco_writer_encode (const ScCocoWriter *writer, const GPtrArray *classes)
{
  g_autoptr (GString) categories = g_string_new (NULL);

  for (guint i = 0; i < classes->len; i++)
    {
      g_autoptr (JsonObject) members = json_object_new ();

      json_object_set_int_member (members, "id", i + 1);
      sc_json_set_text (members, "name", classes->pdata[i]);
      json_object_set_string_member (members, "supercategory", "");
      append_line (categories, members);
    }

  char *text = g_strconcat ("{\"info\":{},\"licenses\":[],\"categories\":[", categories->str,
                            "\n],\"images\":[", writer->images->str, "\n],\"annotations\":[",
                            writer->annotations->str, "\n]}\n", NULL);

  return g_bytes_new_take (text, strlen (text));
}
