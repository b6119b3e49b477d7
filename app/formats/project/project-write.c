#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "app/error.h"
#include "app/formats/image/encode.h"
#include "app/formats/project/project.h"
#include "app/io/io.h"
#include "app/io/json.h"

static void
set_path (JsonObject *object, const char *name, const char *path)
{
  sc_json_set_text (object, name, path);
  if (g_str_equal (json_object_get_string_member (object, name), path))
    return;

  g_autofree char *escaped_name = g_strconcat (name, "-escaped", NULL);
  g_autofree char *escaped = g_uri_escape_string (path, "/", FALSE);

  json_object_set_string_member (object, escaped_name, escaped);
}

static void
set_base64 (JsonObject *object, const char *name, GBytes *bytes)
{
  g_autofree char *text =
      g_base64_encode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  json_object_set_string_member (object, name, text);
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
locate_from (const char *project_path, const char *image_path)
{
  g_autofree char *from = real_folder (project_path);
  g_autofree char *folder = real_folder (image_path);
  g_autofree char *name = g_path_get_basename (image_path);
  g_autofree char *to = g_build_filename (folder, name, NULL);

  return sc_path_relative (from, to);
}

static JsonObject *
describe_image (const ScImage *image, const char *project_path)
{
  JsonObject *object = json_object_new ();

  if (image->path != NULL)
    {
      g_autofree char *path =
          project_path != NULL ? locate_from (project_path, image->path) : g_strdup (image->path);

      set_path (object, "path", path);
    }
  else
    set_base64 (object, "data", image->encoded);
  if (image->checksum != NULL)
    json_object_set_string_member (object, "sha256", image->checksum);
  json_object_set_int_member (object, "width", image->width);
  json_object_set_int_member (object, "height", image->height);
  json_object_set_int_member (object, "page", image->page);
  return object;
}

static JsonObject *
describe_settings (const ScParams *params)
{
  JsonObject *object = json_object_new ();

  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    {
      const ScParamSpec *spec = sc_param_spec (param);
      double value = params->value[param];
      g_autofree char *text = sc_param_format (param, value);

      if (spec->kind == SC_KIND_SWITCH)
        json_object_set_boolean_member (object, spec->name, value != 0);
      else if (spec->kind == SC_KIND_CHOICE || (spec->fallback == SC_AUTO && value == SC_AUTO))
        json_object_set_string_member (object, spec->name, text);
      else if (spec->kind == SC_KIND_INTEGER)
        json_object_set_int_member (object, spec->name, (gint64) value);
      else
        json_object_set_double_member (object, spec->name, value);
    }
  return object;
}

static JsonArray *
describe_strokes (ScStroke *latest, gint64 *n_dabs)
{
  G_STATIC_ASSERT (sizeof (ScDab) == 3 * sizeof (int));
  g_autoptr (GSList) in_order = NULL;
  JsonArray *array = json_array_new ();

  for (ScStroke *stroke = latest; stroke != NULL; stroke = stroke->previous)
    in_order = g_slist_prepend (in_order, stroke);
  for (GSList *link = in_order; link != NULL; link = link->next)
    {
      const ScStroke *stroke = link->data;
      JsonObject *object = json_object_new ();

      json_object_set_int_member (object, "label", stroke->label);
      json_object_set_array_member (
          object, "dabs", sc_json_new_ints ((const int *) stroke->dabs, 3 * stroke->n_dabs));
      json_array_add_object_element (array, object);
      *n_dabs += stroke->n_dabs;
    }
  return array;
}

static JsonArray *
describe_locked (const ScDocument *document)
{
  JsonArray *list = json_array_new ();

  for (int i = 0; i < sc_document_count_locked (document); i++)
    {
      JsonArray *color = json_array_new ();

      for (int c = 0; c < 3; c++)
        json_array_add_double_element (color, sc_document_get_locked (document)[i].v[c]);
      json_array_add_array_element (list, color);
    }
  return list;
}

static gboolean
set_marks (JsonObject *root, const char *name, GBytes *marks, const ScImage *photo, GError **error)
{
  if (marks == NULL)
    return TRUE;

  ScImage image = { photo->width, photo->height, sc_sample_format (SC_SAMPLE_U8, 1, FALSE), marks };
  g_autoptr (GBytes) png = sc_image_encode (&image, SC_FORMAT_PNG, error);

  if (png != NULL)
    set_base64 (root, name, png);
  return png != NULL;
}

GBytes *
sc_project_encode (const ScDocument *document, const char *path, const char *origin, GError **error)
{
  g_autoptr (JsonObject) root = json_object_new ();
  ScRect box = document->box;
  gint64 n_dabs = 0;

  json_object_set_string_member (root, "format", SC_PROJECT_FORMAT);
  json_object_set_int_member (root, "version", SC_PROJECT_VERSION);
  json_object_set_object_member (root, "image", describe_image (document->image, path));
  json_object_set_object_member (root, "settings", describe_settings (&document->params));
  json_object_set_array_member (root, "locked-colors", describe_locked (document));
  if (box.width > 0)
    json_object_set_array_member (
        root, "box",
        sc_json_new_ints ((const int[]){ box.x, box.y, box.x + box.width, box.y + box.height }, 4));
  json_object_set_array_member (root, "strokes", describe_strokes (document->strokes, &n_dabs));
  if (origin != NULL)
    set_path (root, "origin", origin);
  if (!set_marks (root, "seeds", document->base_seeds, document->image, error)
      || !set_marks (root, "mask", document->base_mask, document->image, error))
    return NULL;

  g_autoptr (GBytes) contents = sc_json_encode (root);

  if (n_dabs <= SC_MAX_PROJECT_DABS && g_bytes_get_size (contents) <= SC_MAX_PROJECT_BYTES)
    return g_steal_pointer (&contents);
  sc_fail (error, _ ("A project holds at most %d stroke points and %d MiB"), SC_MAX_PROJECT_DABS,
           SC_MAX_PROJECT_BYTES >> 20);
  return NULL;
}
