#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/project/look-members.h"
#include "app/formats/project/members.h"
#include "app/formats/project/object-write.h"
#include "app/formats/project/project.h"
#include "app/formats/project/search-members.h"
#include "app/io/json.h"

static JsonObject *
describe_image (const ScImage *image, const char *project_path)
{
  JsonObject *object = json_object_new ();

  if (image->path != NULL)
    sc_member_write_link (object, "path", image->path, project_path);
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

GBytes *
sc_project_encode (const ScDocument *document, const char *path, const char *origin, GError **error)
{
  g_autoptr (JsonObject) root = json_object_new ();
  gint64 dabs_left = SC_MAX_PROJECT_DABS;

  json_object_set_string_member (root, "format", SC_PROJECT_FORMAT);
  json_object_set_int_member (root, "version", SC_PROJECT_VERSION);
  json_object_set_object_member (root, "image", describe_image (document->image, path));
  sc_member_write_settings (root, 0, SC_N_PARAMS, document->params.value);
  sc_project_write_looks (root, document, path);
  if (document->done)
    json_object_set_boolean_member (root, "done", TRUE);
  if (origin != NULL)
    sc_member_write_path (root, "origin", origin);
  if (!sc_project_write_objects (root, document, sc_document_bounds (document), &dabs_left, error)
      || !sc_project_write_counting (root, document, &dabs_left, error))
    return NULL;

  g_autoptr (GBytes) contents = sc_json_encode (root);

  /* What is saved must open again. */
  if (!sc_json_check_shape (g_bytes_get_data (contents, NULL), SC_MAX_JSON_VALUES, error))
    return NULL;
  if (g_bytes_get_size (contents) <= SC_MAX_PROJECT_BYTES)
    return g_steal_pointer (&contents);
  sc_fail (error, _ ("A project holds at most %d MiB"), SC_MAX_PROJECT_BYTES >> 20);
  return NULL;
}
