#include "config.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "app/error.h"
#include "app/formats/project/members.h"
#include "app/formats/project/object-write.h"
#include "app/formats/project/project.h"
#include "app/formats/project/search-members.h"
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
    sc_member_write_bytes (object, "data", image->encoded);
  if (image->checksum != NULL)
    json_object_set_string_member (object, "sha256", image->checksum);
  json_object_set_int_member (object, "width", image->width);
  json_object_set_int_member (object, "height", image->height);
  json_object_set_int_member (object, "page", image->page);
  if (image->channel != 0)
    json_object_set_int_member (object, "channel", image->channel);
  return object;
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

GBytes *
sc_project_encode (const ScDocument *document, const char *path, const char *origin, GError **error)
{
  g_autoptr (JsonObject) root = json_object_new ();
  gint64 dabs_left = SC_MAX_PROJECT_DABS;

  json_object_set_string_member (root, "format", SC_PROJECT_FORMAT);
  json_object_set_int_member (root, "version", SC_PROJECT_VERSION);
  json_object_set_object_member (root, "image", describe_image (document->image, path));
  sc_member_write_settings (root, 0, SC_N_PARAMS, document->params.value);
  json_object_set_array_member (root, "locked-colors", describe_locked (document));
  if (document->done)
    json_object_set_boolean_member (root, "done", TRUE);
  if (origin != NULL)
    set_path (root, "origin", origin);
  if (!sc_project_write_objects (root, document, sc_document_bounds (document), &dabs_left, error)
      || !sc_project_write_counting (root, document, &dabs_left, error))
    return NULL;

  g_autoptr (GBytes) contents = sc_json_encode (root);

  if (g_bytes_get_size (contents) <= SC_MAX_PROJECT_BYTES)
    return g_steal_pointer (&contents);
  sc_fail (error, _ ("A project holds at most %d MiB"), SC_MAX_PROJECT_BYTES >> 20);
  return NULL;
}
