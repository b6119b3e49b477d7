#include "app/formats/project/look-members.h"

#include "app/formats/palette/palette-file.h"
#include "app/formats/project/members.h"

G_STATIC_ASSERT (sizeof (ScRecoloring) == 2 * sizeof (ScColor));

/* Each item of the list has three numbers for each of its colors. */
static gboolean
read_colors (JsonObject *root, const char *name, guint colors_an_item, GBytes **bytes,
             GError **error)
{
  JsonArray *list = sc_json_array (json_object_get_member (root, name));
  guint count = list != NULL ? json_array_get_length (list) : 0;
  gboolean valid = list != NULL ? count <= SC_MAX_COLORS : !json_object_has_member (root, name);
  ScColor colors[2 * SC_MAX_COLORS] = { 0 };

  for (guint i = 0; valid && i < count; i++)
    {
      JsonArray *item = sc_json_array (json_array_get_element (list, i));

      valid = item != NULL && json_array_get_length (item) == 3 * colors_an_item;
      for (guint n = 0; valid && n < 3 * colors_an_item; n++)
        {
          double value = 0;

          valid = sc_json_number (json_array_get_element (item, n), &value) && value >= 0
                  && value <= 255;
          colors[i * colors_an_item + n / 3].v[n % 3] = valid ? (float) value : 0;
        }
    }
  if (valid && count > 0)
    *bytes = g_bytes_new (colors, sizeof *colors * count * colors_an_item);
  return valid || sc_member_fail (error, name);
}

static void
write_colors (JsonObject *root, const char *name, guint colors_an_item, GBytes *bytes)
{
  gsize size = 0;
  const ScColor *colors = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;
  JsonArray *list = json_array_new ();

  for (gsize first = 0; first < size / sizeof *colors; first += colors_an_item)
    {
      JsonArray *item = json_array_new ();

      for (guint n = 0; n < 3 * colors_an_item; n++)
        json_array_add_double_element (item, colors[first + n / 3].v[n % 3]);
      json_array_add_array_element (list, item);
    }
  json_object_set_array_member (root, name, list);
}

gboolean
sc_project_read_looks (JsonObject *root, ScDocument *document, GError **error)
{
  g_autofree char *picture = sc_member_read_path (root, "background-picture");
  const char *hex = NULL;
  ScColor color = sc_color_from_rgb (document->background.rgb);

  if (!sc_member_read_text (root, "background-color", &hex, error))
    return FALSE;
  if (hex != NULL && !sc_color_parse (hex, &color))
    return sc_member_fail (error, "background-color");
  document->background = (ScBackground){ sc_color_to_rgb (color), g_intern_string (picture) };
  return read_colors (root, "locked-colors", 1, &document->locked, error)
         && read_colors (root, "recolorings", 2, &document->recolorings, error);
}

void
sc_project_write_looks (JsonObject *root, const ScDocument *document, const char *path)
{
  g_autofree char *hex = sc_color_format (sc_color_from_rgb (document->background.rgb));

  write_colors (root, "locked-colors", 1, document->locked);
  write_colors (root, "recolorings", 2, document->recolorings);
  json_object_set_string_member (root, "background-color", hex);
  if (document->background.picture != NULL)
    sc_member_write_link (root, "background-picture", document->background.picture, path);
}
