#include "config.h"

#include "app/formats/project/members.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "app/error.h"
#include "app/formats/labels/runs.h"
#include "app/io/io.h"

gboolean
sc_member_fail (GError **error, const char *name)
{
  return sc_fail (error, _ ("The project is damaged: “%s” is missing or wrong"), name);
}

gboolean
sc_member_read_bytes (JsonObject *object, const char *name, GBytes **bytes, GError **error)
{
  JsonNode *node = json_object_get_member (object, name);
  gsize size = 0;

  if (node == NULL)
    return TRUE;
  if (sc_json_string (node) == NULL)
    return sc_member_fail (error, name);

  guchar *data = g_base64_decode (sc_json_string (node), &size);

  *bytes = g_bytes_new_take (data, size);
  return size > 0 || sc_member_fail (error, name);
}

gboolean
sc_member_read_region (JsonObject *members, const char *name, ScRect bounds, ScRegion **region,
                       GError **error)
{
  JsonNode *node = json_object_get_member (members, name);

  return node == NULL
         || (sc_json_string (node) != NULL
             && sc_runs_decode (sc_json_string (node), (ScRunGrid){ bounds.width, bounds.height },
                                region))
         || sc_member_fail (error, name);
}

gboolean
sc_member_read_int (JsonObject *members, const char *name, int min, int max, int *value,
                    GError **error)
{
  JsonNode *node = json_object_get_member (members, name);

  return node == NULL || sc_json_int (node, min, max, value) || sc_member_fail (error, name);
}

gboolean
sc_member_read_text (JsonObject *members, const char *name, const char **text, GError **error)
{
  JsonNode *node = json_object_get_member (members, name);

  *text = sc_json_string (node);
  return node == NULL || *text != NULL || sc_member_fail (error, name);
}

gboolean
sc_member_read_flag (JsonObject *members, const char *name, gboolean *flag, GError **error)
{
  JsonNode *node = json_object_get_member (members, name);

  if (node != NULL && json_node_get_value_type (node) != G_TYPE_BOOLEAN)
    return sc_member_fail (error, name);
  *flag = node != NULL && json_node_get_boolean (node);
  return TRUE;
}

static gboolean
read_setting (const char *name, JsonNode *node, ScParams *params, GError **error)
{
  ScParam param = sc_param_find (name);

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

gboolean
sc_member_read_settings (JsonObject *object, ScParams *params, GError **error)
{
  JsonNode *node = json_object_get_member (object, "settings");
  g_autoptr (GError) problem = NULL;

  if (node == NULL)
    return TRUE;
  if (sc_json_object (node) == NULL)
    return sc_member_fail (error, "settings");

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

void
sc_member_write_bytes (JsonObject *object, const char *name, GBytes *bytes)
{
  g_autofree char *text =
      g_base64_encode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  json_object_set_string_member (object, name, text);
}

void
sc_member_write_region (JsonObject *members, const char *name, const ScRegion *region,
                        ScRect bounds)
{
  g_autofree char *text =
      region != NULL ? sc_runs_encode (region, (ScRunGrid){ bounds.width, bounds.height }) : NULL;

  if (text != NULL)
    json_object_set_string_member (members, name, text);
}

void
sc_member_write_settings (JsonObject *object, ScParam first, int count, const double *values)
{
  JsonObject *settings = json_object_new ();

  for (ScParam param = first; param < first + count; param++)
    {
      const ScParamSpec *spec = sc_param_spec (param);
      double value = values[param - first];
      g_autofree char *text = sc_param_format (param, value);

      if (spec->kind == SC_KIND_SWITCH)
        json_object_set_boolean_member (settings, spec->name, value != 0);
      else if (spec->kind == SC_KIND_CHOICE || (spec->fallback == SC_AUTO && value == SC_AUTO))
        json_object_set_string_member (settings, spec->name, text);
      else if (spec->kind == SC_KIND_INTEGER)
        json_object_set_int_member (settings, spec->name, (gint64) value);
      else
        json_object_set_double_member (settings, spec->name, value);
    }
  json_object_set_object_member (object, "settings", settings);
}

char *
sc_member_read_path (JsonObject *object, const char *name)
{
  g_autofree char *escaped_name = g_strconcat (name, "-escaped", NULL);
  const char *escaped = sc_json_string (json_object_get_member (object, escaped_name));

  return escaped != NULL ? g_uri_unescape_string (escaped, NULL)
                         : g_strdup (sc_json_string (json_object_get_member (object, name)));
}

void
sc_member_write_path (JsonObject *object, const char *name, const char *path)
{
  sc_json_set_text (object, name, path);
  if (g_str_equal (json_object_get_string_member (object, name), path))
    return;

  g_autofree char *escaped_name = g_strconcat (name, "-escaped", NULL);
  g_autofree char *escaped = g_uri_escape_string (path, "/", FALSE);

  json_object_set_string_member (object, escaped_name, escaped);
}

/* Without symbolic links, because ".." leads out of the real folder. */
static char *
real_folder (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autofree char *resolved = realpath (folder, NULL);

  return g_strdup (resolved != NULL ? resolved : folder);
}

static char *
locate_from (const char *project_path, const char *target)
{
  g_autofree char *from = real_folder (project_path);
  g_autofree char *folder = real_folder (target);
  g_autofree char *name = g_path_get_basename (target);
  g_autofree char *to = g_build_filename (folder, name, NULL);

  return sc_path_relative (from, to);
}

void
sc_member_write_link (JsonObject *object, const char *name, const char *target,
                      const char *project_path)
{
  g_autofree char *path =
      project_path != NULL ? locate_from (project_path, target) : g_strdup (target);

  sc_member_write_path (object, name, path);
}
