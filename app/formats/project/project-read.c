#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/project/look-members.h"
#include "app/formats/project/members.h"
#include "app/formats/project/object-read.h"
#include "app/formats/project/project.h"
#include "app/formats/project/search-members.h"
#include "app/io/io.h"
#include "app/io/json.h"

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
read_version (JsonObject *root, int *version, GError **error)
{
  if (g_strcmp0 (sc_json_string (json_object_get_member (root, "format")), SC_PROJECT_FORMAT) != 0)
    return sc_fail (error, _ ("This is not a Seedcut project"));
  if (!sc_json_int (json_object_get_member (root, "version"), 1, G_MAXINT, version))
    return sc_member_fail (error, "version");
  return *version <= SC_PROJECT_VERSION
         || sc_fail (
             error,
             _ ("The project has format version %d, and this Seedcut reads up to version %d"),
             *version, SC_PROJECT_VERSION);
}

static gboolean
read_image (JsonObject *image, ScProject *project, GError **error)
{
  if (image == NULL)
    return sc_member_fail (error, "image");
  if (!sc_json_int (json_object_get_member (image, "width"), 1, SC_MAX_SIDE, &project->width))
    return sc_member_fail (error, "width");
  if (!sc_json_int (json_object_get_member (image, "height"), 1, SC_MAX_SIDE, &project->height))
    return sc_member_fail (error, "height");
  if (json_object_has_member (image, "page")
      && !sc_json_int (json_object_get_member (image, "page"), 1, G_MAXINT, &project->page))
    return sc_member_fail (error, "page");
  if (json_object_has_member (image, "channel")
      && !sc_json_int (json_object_get_member (image, "channel"), 1, G_MAXINT, &project->channel))
    return sc_member_fail (error, "channel");
  if ((gint64) project->width * project->height > (gint64) SC_MAX_MEGAPIXELS * 1000000)
    return sc_member_fail (error, "height");
  project->image_path = sc_member_read_path (image, "path");
  project->checksum = g_strdup (sc_json_string (json_object_get_member (image, "sha256")));
  return sc_member_read_bytes (image, "data", &project->image_contents, error)
         && (project->image_path != NULL || project->image_contents != NULL
             || sc_member_fail (error, "path"));
}

static gboolean
read_objects (JsonObject *root, ScProject *project, GError **error)
{
  ScRect bounds = { 0, 0, project->width, project->height };

  if (project->version > 1)
    return sc_project_read_objects (root, bounds, project->document, error)
           && sc_project_read_counting (root, project->page, bounds, project->document, error);
  return sc_project_read_only_object (root, bounds, project->document, error)
         && sc_member_read_bytes (root, "seeds", &project->seeds_png, error)
         && sc_member_read_bytes (root, "mask", &project->mask_png, error);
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

  g_autoptr (JsonObject) root = sc_json_parse (contents, SC_MAX_JSON_VALUES, error);
  g_autoptr (ScProject) project = g_new0 (ScProject, 1);
  ScDocument *document = project->document = sc_document_new (NULL);

  if (root == NULL || !read_version (root, &project->version, error)
      || !read_image (sc_json_object (json_object_get_member (root, "image")), project, error)
      || !sc_member_read_settings (root, &document->params, error)
      || !sc_project_read_looks (root, document, error) || !read_objects (root, project, error))
    return NULL;
  document->done = sc_json_is_true (json_object_get_member (root, "done"));
  project->origin = sc_member_read_path (root, "origin");
  return g_steal_pointer (&project);
}
