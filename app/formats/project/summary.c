#include "app/formats/project/summary.h"

#include "app/formats/project/members.h"
#include "app/formats/project/project.h"
#include "app/io/json.h"

static ScSummary *
allocate (guint n_objects)
{
  ScSummary *summary = g_malloc0 (sizeof *summary + n_objects * sizeof *summary->classes);

  summary->n_objects = (int) n_objects;
  return summary;
}

ScSummary *
sc_summary_of (const ScDocument *document)
{
  ScSummary *summary = allocate (document->objects->len);

  summary->done = document->done;
  for (int i = 0; i < summary->n_objects; i++)
    summary->classes[i] = g_intern_string (sc_document_object_at (document, i)->class_name);
  return summary;
}

gboolean
sc_summary_equal (const ScSummary *one, const ScSummary *other)
{
  static const ScSummary none;

  one = one != NULL ? one : &none;
  other = other != NULL ? other : &none;
  return one->done == other->done && one->n_objects == other->n_objects
         && memcmp (one->classes, other->classes, one->n_objects * sizeof *one->classes) == 0;
}

static JsonNode *
get_member (JsonNode *parent, const char *name)
{
  return sc_json_object (parent) != NULL ? json_object_get_member (sc_json_object (parent), name)
                                         : NULL;
}

static JsonArray *
get_list (JsonObject *root, const char *name, GError **error)
{
  JsonArray *list = root != NULL ? sc_json_array (json_object_get_member (root, name)) : NULL;

  if (root != NULL && list == NULL)
    sc_member_fail (error, name);
  return list;
}

ScSummary *
sc_summary_parse (GBytes *project, GError **error)
{
  g_autoptr (JsonObject) root = sc_json_parse (project, SC_MAX_JSON_VALUES, error);
  JsonArray *objects = get_list (root, "objects", error);

  if (objects == NULL)
    return NULL;

  ScSummary *summary = allocate (json_array_get_length (objects));

  summary->done = sc_json_is_true (json_object_get_member (root, "done"));
  for (int i = 0; i < summary->n_objects; i++)
    summary->classes[i] = g_intern_string (
        sc_json_string (get_member (json_array_get_element (objects, i), "class")));
  return summary;
}

static gboolean
is_text (JsonNode *node, const char *text)
{
  return text != NULL && g_strcmp0 (sc_json_string (node), text) == 0;
}

static void
rename_in_list (JsonArray *classes, const char *from, const char *to)
{
  gboolean goes = to == NULL;

  for (guint i = 0; i < json_array_get_length (classes); i++)
    goes |= is_text (json_array_get_element (classes, i), to);
  for (guint i = json_array_get_length (classes); i-- > 0;)
    {
      if (!is_text (json_array_get_element (classes, i), from))
        continue;
      if (goes)
        json_array_remove_element (classes, i);
      else
        json_node_set_string (json_array_get_element (classes, i), to);
    }
}

static void
rename_in (JsonNode *owner, const char *from, const char *to)
{
  if (!is_text (get_member (owner, "class"), from))
    return;
  if (to != NULL)
    json_object_set_string_member (sc_json_object (owner), "class", to);
  else
    json_object_remove_member (sc_json_object (owner), "class");
}

/* `objects` may be NULL. */
static void
rename_in_each (JsonArray *objects, const char *from, const char *to)
{
  for (guint i = 0; objects != NULL && i < json_array_get_length (objects); i++)
    rename_in (json_array_get_element (objects, i), from, to);
}

GBytes *
sc_project_rename_class (GBytes *project, const char *from, const char *to, GError **error)
{
  g_autoptr (JsonObject) root = sc_json_parse (project, SC_MAX_JSON_VALUES, error);
  JsonArray *objects = get_list (root, "objects", error);
  JsonArray *classes = objects != NULL ? get_list (root, "classes", error) : NULL;

  if (classes == NULL)
    return NULL;
  rename_in_list (classes, from, to);
  rename_in_each (objects, from, to);
  rename_in (json_object_get_member (root, "lesson"), from, to);

  JsonArray *pages = sc_json_array (json_object_get_member (root, "pages"));
  for (guint i = 0; pages != NULL && i < json_array_get_length (pages); i++)
    rename_in_each (sc_json_array (get_member (json_array_get_element (pages, i), "objects")), from,
                    to);
  return sc_json_encode (root);
}
