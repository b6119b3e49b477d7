#include "config.h"

#include "app/export/presets.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "app/error.h"
#include "app/formats/palette/palette-file.h"
#include "app/io/io.h"
#include "app/io/outputs.h"
#include "app/io/text.h"

#define COLOR_KEY "background-color"
#define PICTURE_KEY "background-picture"
#define LONE_GROUP "preset"

static char *
build_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "seedcut", "presets.ini", NULL);
}

/* A group's name holds no bracket, and a value only UTF-8. */
static char *
escape (const char *text)
{
  return g_uri_escape_string (text, " !\"#$&'()*+,/:;<=>?@\\^`{|}", TRUE);
}

static char *
unescape (const char *text)
{
  char *plain = g_uri_unescape_string (text, NULL);

  return plain != NULL ? plain : g_strdup (text);
}

static gboolean
read_key (const char *key, const char *text, ScPreset *preset, GError **error)
{
  ScParam param = sc_param_find (key);
  g_autofree char *plain = unescape (text);
  ScColor color = { 0 };

  if (g_str_equal (key, PICTURE_KEY))
    preset->background.picture = g_intern_string (plain);
  else if (g_str_equal (key, COLOR_KEY) && sc_color_parse (text, &color))
    preset->background.rgb = sc_color_to_rgb (color);
  else if (g_str_equal (key, COLOR_KEY))
    return sc_fail (error, _ ("The value is of the wrong kind"));
  else if (param == SC_N_PARAMS || !sc_preset_holds (param))
    return sc_fail (error, _ ("There is no such setting"));
  else
    return sc_param_parse (param, text, &preset->params.value[param], error);
  return TRUE;
}

static gboolean
read_group (GKeyFile *file, const char *group, ScPreset *preset, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, group, NULL, error);
  g_autoptr (GError) problem = NULL;

  *preset = sc_preset_default ();
  for (GStrv key = keys; key != NULL && *key != NULL; key++)
    {
      g_autofree char *text = g_key_file_get_value (file, group, *key, NULL);

      if (!read_key (*key, text, preset, &problem))
        return sc_fail (error, _ ("The setting “%s” is wrong: %s"), *key, problem->message);
    }
  return keys != NULL;
}

static void
write_group (GKeyFile *file, const char *group, const ScPreset *preset)
{
  g_autofree char *color = sc_color_format (sc_color_from_rgb (preset->background.rgb)),
                  *picture = preset->background.picture != NULL
                                 ? escape (preset->background.picture)
                                 : NULL;

  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_preset_holds (param))
      {
        g_autofree char *text = sc_param_format (param, preset->params.value[param]);

        g_key_file_set_value (file, group, sc_param_spec (param)->name, text);
      }
  g_key_file_set_value (file, group, COLOR_KEY, color);
  if (picture != NULL)
    g_key_file_set_value (file, group, PICTURE_KEY, picture);
}

static GKeyFile *
open_file (const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) problem = NULL;
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *text = NULL;
  GStatBuf status;

  if (g_stat (path, &status) != 0 || status.st_size == 0
      || ((contents = sc_read_file (path, &problem)) != NULL
          && (text = sc_text_decode (contents, &problem)) != NULL
          && g_key_file_load_from_data (file, text, -1, G_KEY_FILE_KEEP_COMMENTS, &problem)))
    return g_steal_pointer (&file);
  sc_fail (error, "%s", problem->message);
  sc_error_name_file (error, path);
  return NULL;
}

static int
compare_names (const void *one, const void *other)
{
  return g_utf8_collate (*(char *const *) one, *(char *const *) other);
}

GStrv
sc_presets_list (GError **error)
{
  g_autofree char *path = build_path ();
  g_autoptr (GKeyFile) file = open_file (path, error);
  gsize count = 0;
  GStrv names = file != NULL ? g_key_file_get_groups (file, &count) : NULL;

  for (gsize i = 0; i < count; i++)
    {
      g_autofree char *group = names[i], *plain = unescape (group);

      names[i] = g_utf8_make_valid (plain, -1);
    }
  if (count > 0)
    qsort (names, count, sizeof *names, compare_names);
  return names;
}

/* The group that stands for a name, however that was typed. */
static char *
find_group (GKeyFile *file, const char *name)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  g_autofree char *wanted = sc_tidy_name (name);

  for (GStrv group = groups; *group != NULL; group++)
    {
      g_autofree char *plain = unescape (*group), *tidy = sc_tidy_name (plain);

      if (g_strcmp0 (tidy, wanted) == 0)
        return g_strdup (*group);
    }
  return NULL;
}

gboolean
sc_presets_load (const char *name, ScPreset *preset, GError **error)
{
  g_autofree char *path = build_path ();
  g_autoptr (GKeyFile) file = open_file (path, error);
  g_autofree char *group = file != NULL ? find_group (file, name) : NULL;

  if (file == NULL)
    return FALSE;
  if (group == NULL)
    sc_fail_usage (error, _ ("There is no preset “%s”"), name);
  else if (read_group (file, group, preset, error))
    return TRUE;
  sc_error_name_file (error, path);
  return FALSE;
}

gboolean
sc_presets_save (const char *name, const ScPreset *preset, GError **error)
{
  g_autofree char *path = build_path (), *folder = g_path_get_dirname (path),
                  *tidy = sc_tidy_name (name);

  if (tidy == NULL)
    return sc_fail_usage (error, _ ("A preset needs a name"));

  g_autoptr (GKeyFile) file = open_file (path, error);
  if (file == NULL)
    return FALSE;

  g_autofree char *old = find_group (file, name), *group = escape (tidy);
  gsize size = 0;

  if (old != NULL)
    g_key_file_remove_group (file, old, NULL);
  if (preset != NULL)
    write_group (file, group, preset);

  char *text = g_key_file_to_data (file, &size, NULL);
  g_autoptr (GBytes) contents = g_bytes_new_take (text, size);
  return sc_make_folder (folder, error) && sc_write_file (path, contents, error);
}

char *
sc_preset_to_text (const ScPreset *preset)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  write_group (file, LONE_GROUP, preset);
  return g_key_file_to_data (file, NULL, NULL);
}

gboolean
sc_preset_from_text (const char *text, ScPreset *preset)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  return g_key_file_load_from_data (file, text, -1, G_KEY_FILE_NONE, NULL)
         && read_group (file, LONE_GROUP, preset, NULL);
}
