#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/palette/palette-file.h"
#include "app/formats/project/project.h"
#include "app/io/io.h"
#include "app/io/json.h"

/* A stroke of one dab has four commas. */
#define MAX_VALUES (4 * SC_MAX_PROJECT_DABS + 1000)

void
sc_project_free (ScProject *project)
{
  sc_document_unref (project->document);
  g_free (project->image_path);
  g_bytes_unref (project->image_contents);
  g_free (project->checksum);
  g_bytes_unref (project->seeds_png);
  g_bytes_unref (project->mask_png);
  g_free (project->origin);
  g_free (project);
}

gboolean
sc_project_is_likely (GBytes *contents)
{
  gsize size = 0;
  const char *text = g_bytes_get_data (contents, &size);
  gsize at = sc_byte_order_mark_size (text, size);

  while (at < size && g_ascii_isspace (text[at]))
    at++;
  return at < size && text[at] == '{';
}

static gboolean
fail_member (GError **error, const char *name)
{
  return sc_fail (error, _ ("The project is damaged: “%s” is missing or wrong"), name);
}

static gboolean
read_version (JsonObject *root, GError **error)
{
  int version = 0;

  if (g_strcmp0 (sc_json_string (json_object_get_member (root, "format")), SC_PROJECT_FORMAT) != 0)
    return sc_fail (error, _ ("This is not a Seedcut project"));
  if (!sc_json_int (json_object_get_member (root, "version"), 1, G_MAXINT, &version))
    return fail_member (error, "version");
  return version <= SC_PROJECT_VERSION
         || sc_fail (
             error,
             _ ("The project has format version %d, and this Seedcut reads up to version %d"),
             version, SC_PROJECT_VERSION);
}

static char *
read_path (JsonObject *object, const char *name)
{
  g_autofree char *escaped_name = g_strconcat (name, "-escaped", NULL);
  const char *escaped = sc_json_string (json_object_get_member (object, escaped_name));

  return escaped != NULL ? g_uri_unescape_string (escaped, NULL)
                         : g_strdup (sc_json_string (json_object_get_member (object, name)));
}

static gboolean
read_base64 (JsonObject *object, const char *name, GBytes **bytes, GError **error)
{
  JsonNode *node = json_object_get_member (object, name);
  gsize size = 0;

  if (node == NULL)
    return TRUE;
  if (sc_json_string (node) == NULL)
    return fail_member (error, name);

  guchar *data = g_base64_decode (sc_json_string (node), &size);

  *bytes = g_bytes_new_take (data, size);
  return size > 0 || fail_member (error, name);
}

static gboolean
read_image (JsonObject *image, ScProject *project, GError **error)
{
  if (image == NULL)
    return fail_member (error, "image");
  if (!sc_json_int (json_object_get_member (image, "width"), 1, SC_MAX_SIDE, &project->width))
    return fail_member (error, "width");
  if (!sc_json_int (json_object_get_member (image, "height"), 1, SC_MAX_SIDE, &project->height))
    return fail_member (error, "height");
  if (json_object_has_member (image, "page")
      && !sc_json_int (json_object_get_member (image, "page"), 1, G_MAXINT, &project->page))
    return fail_member (error, "page");
  project->image_path = read_path (image, "path");
  project->checksum = g_strdup (sc_json_string (json_object_get_member (image, "sha256")));
  return read_base64 (image, "data", &project->image_contents, error)
         && (project->image_path != NULL || project->image_contents != NULL
             || fail_member (error, "path"));
}

static gboolean
read_setting (const char *name, JsonNode *node, ScParams *params, GError **error)
{
  ScParam param = 0;

  while (param < SC_N_PARAMS && !g_str_equal (name, sc_param_spec (param)->name))
    param++;
  if (param == SC_N_PARAMS)
    return sc_fail (error, _ ("There is no such setting"));

  double *value = &params->value[param];

  if (sc_json_string (node) != NULL)
    return sc_param_parse (param, sc_json_string (node), value, error);
  if (sc_param_spec (param)->kind == SC_KIND_SWITCH
      && json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    *value = json_node_get_boolean (node);
  else if (!sc_json_number (node, value))
    return sc_fail (error, _ ("The value is of the wrong kind"));
  return sc_param_check (param, *value, error);
}

/* Settings that the file leaves out keep their defaults. */
static gboolean
read_settings (JsonNode *node, ScParams *params, GError **error)
{
  g_autoptr (GError) problem = NULL;

  if (node == NULL)
    return TRUE;
  if (sc_json_object (node) == NULL)
    return fail_member (error, "settings");

  g_autoptr (GList) names = json_object_get_members (sc_json_object (node));

  for (GList *name = names; name != NULL; name = name->next)
    if (!read_setting (name->data, json_object_get_member (sc_json_object (node), name->data),
                       params, &problem))
      {
        g_autofree char *valid = g_utf8_make_valid (name->data, -1);

        return sc_fail (error, _ ("The setting “%s” is wrong: %s"), valid, problem->message);
      }
  return sc_params_check_timesteps (params, &problem) || sc_fail (error, "%s", problem->message);
}

static gboolean
read_ints (JsonArray *array, guint first, int count, int min, int max, int *values)
{
  for (int i = 0; i < count; i++)
    if (!sc_json_int (json_array_get_element (array, first + i), min, max, &values[i]))
      return FALSE;
  return TRUE;
}

static gboolean
read_box (JsonNode *node, ScProject *project, GError **error)
{
  JsonArray *array = sc_json_array (node);
  int at[4];

  if (node == NULL)
    return TRUE;
  if (array == NULL || json_array_get_length (array) != 4
      || !read_ints (array, 0, 4, 0, SC_MAX_SIDE, at) || at[2] <= at[0] || at[3] <= at[1]
      || at[2] > project->width || at[3] > project->height)
    return fail_member (error, "box");
  project->document->box = (ScRect){ at[0], at[1], at[2] - at[0], at[3] - at[1] };
  return TRUE;
}

static gboolean
read_stroke (JsonObject *stroke, ScDocument *document, GError **error)
{
  JsonArray *numbers =
      stroke != NULL ? sc_json_array (json_object_get_member (stroke, "dabs")) : NULL;
  guint count = numbers != NULL ? json_array_get_length (numbers) : 0;
  g_autofree ScDab *dabs = g_new (ScDab, count / 3);
  int label = 0, values[3];

  if (count == 0 || count % 3 != 0)
    return fail_member (error, "dabs");
  if (!sc_json_int (json_object_get_member (stroke, "label"), SC_SEED_NONE, SC_SEED_BACKGROUND,
                    &label))
    return fail_member (error, "label");
  for (guint i = 0; i < count / 3; i++)
    {
      if (!read_ints (numbers, 3 * i, 3, -SC_MAX_DAB_POSITION, SC_MAX_DAB_POSITION, values)
          || values[2] < 1 || values[2] > SC_MAX_BRUSH_SIZE)
        return fail_member (error, "dabs");
      dabs[i] = (ScDab){ values[0], values[1], values[2] };
    }
  sc_document_take_strokes (document,
                            sc_stroke_new (document->strokes, label, dabs, (int) count / 3));
  return TRUE;
}

static gboolean
read_strokes (JsonNode *node, ScDocument *document, GError **error)
{
  JsonArray *strokes = sc_json_array (node);

  for (guint i = 0; strokes != NULL && i < json_array_get_length (strokes); i++)
    if (!read_stroke (sc_json_object (json_array_get_element (strokes, i)), document, error))
      return FALSE;
  return node == NULL || strokes != NULL || fail_member (error, "strokes");
}

static gboolean
read_locked (JsonNode *node, ScDocument *document, GError **error)
{
  JsonArray *list = sc_json_array (node);
  guint count = list != NULL ? json_array_get_length (list) : 0;
  ScColor colors[SC_MAX_COLORS] = { 0 };
  gboolean valid = node == NULL || (list != NULL && count <= SC_MAX_COLORS);

  for (guint i = 0; valid && i < count; i++)
    {
      JsonArray *color = sc_json_array (json_array_get_element (list, i));

      valid = color != NULL && json_array_get_length (color) == 3;
      for (int c = 0; valid && c < 3; c++)
        {
          double value = 0;

          valid = sc_json_number (json_array_get_element (color, c), &value) && value >= 0
                  && value <= 255;
          colors[i].v[c] = valid ? (float) value : 0;
        }
    }
  if (valid && count > 0)
    sc_document_take_locked (document, g_bytes_new (colors, count * sizeof (ScColor)));
  return valid || fail_member (error, "locked-colors");
}

ScProject *
sc_project_parse (GBytes *contents, GError **error)
{
  if (g_bytes_get_size (contents) > SC_MAX_PROJECT_BYTES)
    {
      sc_fail (error, _ ("The file is larger than a project can be (%d MiB)"),
               SC_MAX_PROJECT_BYTES >> 20);
      return NULL;
    }

  g_autoptr (JsonObject) root = sc_json_parse (contents, MAX_VALUES, error);
  g_autoptr (ScProject) project = g_new0 (ScProject, 1);
  ScDocument *document = project->document = sc_document_new (NULL);

  if (root == NULL || !read_version (root, error)
      || !read_image (sc_json_object (json_object_get_member (root, "image")), project, error)
      || !read_settings (json_object_get_member (root, "settings"), &document->params, error)
      || !read_box (json_object_get_member (root, "box"), project, error)
      || !read_strokes (json_object_get_member (root, "strokes"), document, error)
      || !read_locked (json_object_get_member (root, "locked-colors"), document, error)
      || !read_base64 (root, "seeds", &project->seeds_png, error)
      || !read_base64 (root, "mask", &project->mask_png, error))
    return NULL;
  project->origin = read_path (root, "origin");
  return g_steal_pointer (&project);
}
