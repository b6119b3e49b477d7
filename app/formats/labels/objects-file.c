#include "config.h"

#include "app/formats/labels/objects-file.h"

#include <glib/gi18n-lib.h>

#include "app/document/classes.h"
#include "app/error.h"
#include "app/io/json.h"

#define MAX_VALUES 4000000

typedef struct
{
  ScDocument *document;
  ScObject *object;
} Entry;

static gboolean
read_numbers (JsonNode *node, guint count, double *values)
{
  JsonArray *array = sc_json_array (node);
  gboolean valid = array != NULL && json_array_get_length (array) == count;

  for (guint i = 0; valid && i < count; i++)
    valid = sc_json_number (json_array_get_element (array, i), &values[i])
            && fabs (values[i]) <= SC_MAX_DAB_POSITION;
  return valid;
}

static gboolean
read_points (const Entry *entry, JsonNode *node, ScSeed label, GError **error)
{
  const ScImage *image = entry->document->image;
  JsonArray *points = sc_json_array (node);
  ScPrompts *prompts = sc_object_edit_prompts (entry->object);

  if (points == NULL)
    return sc_fail (error, _ ("it must be a list of points, such as [[10, 20]]"));
  for (guint i = 0; i < json_array_get_length (points); i++)
    {
      double at[2];

      if (!read_numbers (json_array_get_element (points, i), 2, at))
        return sc_fail (
            error, _ ("item %u is not a point; write a list of points, such as [[10, 20]]"), i + 1);

      ScDab dab = { (int) floor (at[0]), (int) floor (at[1]), 1 };
      if (!sc_inside (dab.x, dab.y, image->width, image->height))
        return sc_fail (error, _ ("%d, %d lies outside the image of %d×%d pixels"), dab.x, dab.y,
                        image->width, image->height);
      sc_prompts_add_stroke (prompts, label, &dab, 1);
    }
  return TRUE;
}

static gboolean
read_box (const Entry *entry, JsonNode *node, GError **error)
{
  const ScImage *image = entry->document->image;
  double at[4];

  if (!read_numbers (node, 4, at) || at[2] <= at[0] || at[3] <= at[1])
    return sc_fail (error, _ ("it must be [x0, y0, x1, y1] with x0 < x1 and y0 < y1"));

  int left = (int) floor (at[0]), top = (int) floor (at[1]);
  ScRect box = sc_rect_intersect (
      sc_document_bounds (entry->document),
      (ScRect){ left, top, (int) ceil (at[2]) - left, (int) ceil (at[3]) - top });
  sc_object_edit_prompts (entry->object)->box = box;
  return box.width > 0
         || sc_fail (error, _ ("it lies outside the image of %d×%d pixels"), image->width,
                     image->height);
}

/* A script may well write a class as a number. */
static gboolean
read_name (const Entry *entry, const char *key, JsonNode *node, GError **error)
{
  int number = 0;
  g_autofree char *text = sc_json_int (node, 0, G_MAXINT, &number)
                              ? g_strdup_printf ("%d", number)
                              : g_strdup (sc_json_string (node));

  if (text == NULL)
    return sc_fail (error, _ ("it must be text"));
  if (g_str_equal (key, "class"))
    sc_classes_assign (entry->document, entry->object, text);
  else
    sc_object_set_name (entry->object, text);
  return TRUE;
}

static gboolean
read_member (const Entry *entry, const char *key, JsonNode *node, GError **error)
{
  if (g_str_equal (key, "id") || JSON_NODE_HOLDS_NULL (node))
    return TRUE;
  if (g_str_equal (key, "name") || g_str_equal (key, "class"))
    return read_name (entry, key, node, error);
  if (g_str_equal (key, "clicks"))
    return read_points (entry, node, SC_SEED_OBJECT, error);
  if (g_str_equal (key, "exclude"))
    return read_points (entry, node, SC_SEED_BACKGROUND, error);
  if (g_str_equal (key, "box"))
    return read_box (entry, node, error);
  return sc_fail (error, _ ("the keys are id, name, class, clicks, exclude and box"));
}

static gboolean
read_entry (JsonObject *members, guint place, int id, ScDocument *document, GError **error)
{
  g_autoptr (GList) keys = json_object_get_members (members);
  Entry entry = { document, sc_document_edit_or_add (document, id, error) };

  for (const GList *key = keys; entry.object != NULL && key != NULL; key = key->next)
    if (!read_member (&entry, key->data, json_object_get_member (members, key->data), error))
      {
        g_autofree char *valid = g_utf8_make_valid (key->data, -1);

        g_prefix_error (error, _ ("Object %u, “%s”: "), place, valid);
        return FALSE;
      }
  return entry.object != NULL;
}

/* Fills in the ids that the list states, and marks them as taken. */
static gboolean
read_ids (JsonArray *list, int *ids, gboolean *taken, GError **error)
{
  for (guint i = 0; i < json_array_get_length (list); i++)
    {
      JsonObject *members = sc_json_object (json_array_get_element (list, i));
      JsonNode *id = members != NULL ? json_object_get_member (members, "id") : NULL;

      if (members == NULL)
        return sc_fail (error, _ ("Object %u must be in braces, such as {\"clicks\": [[10, 20]]}"),
                        i + 1);
      if (id == NULL || JSON_NODE_HOLDS_NULL (id))
        continue;
      if (!sc_json_int (id, 1, SC_MAX_OBJECTS, &ids[i]))
        return sc_fail (error, _ ("Object %u: the id must be a whole number from 1 to 65,535"),
                        i + 1);
      if (taken[ids[i]])
        return sc_fail (error, _ ("Object %u: an earlier one has the id %d too"), i + 1, ids[i]);
      taken[ids[i]] = TRUE;
    }
  return TRUE;
}

gboolean
sc_objects_file_apply (GBytes *contents, ScDocument *document, GError **error)
{
  g_autoptr (JsonNode) root = sc_json_parse_any (contents, MAX_VALUES, error);
  JsonArray *list = sc_json_array (root);

  if (root == NULL)
    return FALSE;
  if (list == NULL || json_array_get_length (list) == 0)
    return sc_fail (error, _ ("It must be a list of objects, such as [{\"clicks\": [[10, 20]]}]"));
  if (json_array_get_length (list) > SC_MAX_OBJECTS)
    return sc_fail (error, _ ("An image can have at most 65,535 objects"));

  g_autofree int *ids = g_new0 (int, json_array_get_length (list));
  g_autofree gboolean *taken = g_new0 (gboolean, SC_MAX_OBJECTS + 1);
  if (!read_ids (list, ids, taken, error))
    return FALSE;

  int free_id = 1;
  for (guint i = 0; i < json_array_get_length (list); i++)
    {
      while (ids[i] == 0 && taken[free_id])
        free_id++;
      if (!read_entry (json_array_get_object_element (list, i), i + 1,
                       ids[i] != 0 ? ids[i] : free_id++, document, error))
        return FALSE;
    }
  return TRUE;
}
