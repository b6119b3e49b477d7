#include "app/workspace/folder.h"

#include <string.h>

#include "app/formats/image/decode.h"

/* The name itself parts those that collate alike. */
static char *
sort_key (const char *name)
{
  g_autofree char *shown = g_filename_display_name (name);
  g_autofree char *key = g_utf8_collate_key_for_filename (shown, -1);

  return g_strconcat (key, "\1", name, NULL);
}

static int
compare_keys (gconstpointer one, gconstpointer other, gpointer data G_GNUC_UNUSED)
{
  return strcmp (one, other);
}

char *
sc_folder_step (const char *path, int steps)
{
  g_autofree char *folder = g_path_get_dirname (path), *own_name = g_path_get_basename (path);
  g_autoptr (GDir) directory = g_dir_open (folder, 0, NULL);
  g_autoptr (GTree) images = g_tree_new_full (compare_keys, NULL, g_free, g_free);

  for (const char *name; directory != NULL && (name = g_dir_read_name (directory)) != NULL;)
    if (sc_is_image_name (name))
      g_tree_insert (images, sort_key (name), g_strdup (name));

  GTreeNode *node = g_tree_insert_node (images, sort_key (own_name), g_strdup (own_name));

  for (int i = 0; node != NULL && i < ABS (steps); i++)
    node = steps > 0 ? g_tree_node_next (node) : g_tree_node_previous (node);
  return node != NULL ? g_build_filename (folder, g_tree_node_value (node), NULL) : NULL;
}
