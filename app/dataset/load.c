#include "config.h"

#include "app/dataset/load.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "app/dataset/walk.h"
#include "app/error.h"
#include "app/formats/dataset/coco.h"
#include "app/formats/dataset/labelme.h"
#include "app/formats/dataset/voc.h"
#include "app/formats/dataset/yolo.h"
#include "app/formats/image/decode.h"
#include "app/io/io.h"

#define VOC_MASK "/Segmentation(Object|Class)(PNG)?/.*\\.png$"
#define VOC_FOLDER "/(Segmentation(Object|Class)(PNG)?|Annotations)/|\\.[a-z]+$"
#define VOC_LIST "/(labelmap|class_names)\\.txt$"
#define LABELME_LIST "/labels\\.txt$"
#define YOLO_LIST "/(classes\\.txt|[^/]*\\.names|_darknet\\.labels)$"
#define YOLO_YAML "\\.ya?ml$"
#define YOLO_FOLDER "/labels/([^/]+/)?[^/]+$"
/* Below the folder that has the list of classes. */
#define YOLO_SUBFOLDER "/(labels(/[^/]+)?|train|val|valid|test|obj_[^/]+_data)$"

static GRegex *
compile (const char *pattern)
{
  return g_regex_new (pattern, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
}

static gboolean
matches (const char *pattern, const char *path)
{
  g_autoptr (GRegex) regex = compile (pattern);

  return g_regex_match (regex, path, 0, NULL);
}

gboolean
sc_dataset_is_mask (const char *path)
{
  return matches (VOC_MASK, path);
}

/* An empty file is no error here. */
static GBytes *
read_file (const char *path, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size == 0)
    return g_bytes_new_static ("", 0);
  return sc_read_file (path, error);
}

static void
note_file (ScDataset *set, const char *path)
{
  g_ptr_array_add (set->files, g_strdup (path));
}

/* Takes over `failure`. The image of that stem must not pass for one without objects. */
static ScEntry *
add_failure (ScDataset *set, const char *path, GError *failure)
{
  ScEntry *entry = sc_dataset_add_entry (set, path, NULL);

  entry->failure = failure;
  return entry;
}

/* The one nearest to the top, or NULL. */
static const char *
find_file (const GPtrArray *files, const char *pattern)
{
  g_autoptr (GRegex) regex = compile (pattern);
  const char *found = NULL;

  for (guint i = 0; i < files->len; i++)
    if (g_regex_match (regex, files->pdata[i], 0, NULL)
        && (found == NULL || strlen (files->pdata[i]) < strlen (found)))
      found = files->pdata[i];
  return found;
}

typedef gboolean ListReader (GBytes *contents, ScDataset *set, GError **error);

/* `path` may be NULL. */
static gboolean
read_list (ScDataset *set, const char *path, ListReader *read, GError **error)
{
  if (path == NULL)
    return TRUE;

  g_autoptr (GBytes) contents = read_file (path, error);

  note_file (set, path);
  if (contents != NULL && read (contents, set, error))
    return TRUE;
  sc_error_name_file (error, path);
  return FALSE;
}

static int
compare_names (gconstpointer one, gconstpointer other)
{
  return strcmp (one, other);
}

/* In an order that does not depend on which image has which. */
static void
add_classes_in_use (ScDataset *set)
{
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < set->entries->len; i++)
    {
      const GArray *objects = ((const ScEntry *) set->entries->pdata[i])->objects;

      for (guint j = 0; j < objects->len; j++)
        if (g_array_index (objects, ScEntryObject, j).class_name != NULL)
          g_hash_table_add (used, g_array_index (objects, ScEntryObject, j).class_name);
    }

  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (used), compare_names);

  for (const GList *name = names; name != NULL; name = name->next)
    g_ptr_array_add (set->classes, g_strdup (name->data));
}

static gboolean
has_readable_entry (const ScDataset *set)
{
  for (guint i = 0; i < set->entries->len; i++)
    if (((const ScEntry *) set->entries->pdata[i])->failure == NULL)
      return TRUE;
  return FALSE;
}

static void
read_json (ScDataset *set, const char *path)
{
  GError *failure = NULL;
  g_autoptr (GBytes) contents = sc_read_file (path, &failure);
  g_autoptr (JsonNode) node =
      contents != NULL ? sc_json_parse_any (contents, SC_MAX_JSON_VALUES, &failure) : NULL;
  JsonObject *root = sc_json_object (node);

  if (failure != NULL)
    add_failure (set, path, failure);
  else if (sc_coco_is_likely (root))
    sc_coco_read (root, path, set);
  else if (sc_labelme_is_likely (root))
    sc_labelme_read (root, path, set);
  note_file (set, path);
}

/* Each of the three formats' readers leaves the set without entries if the files are not its own.
 */
typedef gboolean Reader (ScDataset *set, const GPtrArray *files, const char *const *names,
                         GError **error);

static gboolean
read_json_files (ScDataset *set, const GPtrArray *files, const char *const *names G_GNUC_UNUSED,
                 GError **error)
{
  for (guint i = 0; i < files->len; i++)
    if (sc_path_has_extension (files->pdata[i], ".json") || set->is_one_file)
      read_json (set, files->pdata[i]);
  if (set->classes->len > 0 || !has_readable_entry (set))
    return TRUE;
  if (!read_list (set, find_file (files, LABELME_LIST), sc_voc_read_labelmap, error))
    return FALSE;
  add_classes_in_use (set);
  return TRUE;
}

static ScEntry *
read_voc_boxes (ScDataset *set, const char *path)
{
  GError *failure = NULL;
  g_autoptr (GBytes) contents = sc_read_file (path, &failure);

  note_file (set, path);
  return contents != NULL ? sc_voc_read_boxes (contents, path, set)
                          : add_failure (set, path, failure);
}

static gboolean
uses_only_listed_classes (const ScDataset *set, guint listed)
{
  for (guint i = listed, first = 0; i < set->classes->len; i++)
    if (g_ptr_array_find_with_equal_func (set->classes, set->classes->pdata[i], g_str_equal, &first)
        && first >= listed)
      return FALSE;
  return TRUE;
}

static gboolean
read_voc_classes (ScDataset *set, const GPtrArray *files, GError **error)
{
  const char *list = find_file (files, VOC_LIST);

  if (list == NULL)
    sc_voc_use_pascal_classes (set);
  if (!read_list (set, list, sc_voc_read_labelmap, error))
    return FALSE;

  guint listed = set->classes->len;

  add_classes_in_use (set);
  /* Boxes that name classes of their own have no use for PASCAL's. */
  if (list == NULL && find_file (files, VOC_MASK) == NULL
      && !uses_only_listed_classes (set, listed))
    {
      g_ptr_array_remove_range (set->classes, 0, listed);
      g_array_set_size (set->colors, 0);
    }
  return TRUE;
}

static gboolean
read_voc_files (ScDataset *set, const GPtrArray *files, const char *const *names G_GNUC_UNUSED,
                GError **error)
{
  g_autoptr (GHashTable) entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GRegex) differences = compile (VOC_FOLDER);
  g_autoptr (GRegex) mask = compile (VOC_MASK);

  for (guint i = 0; i < files->len; i++)
    {
      const char *path = files->pdata[i];
      ScEntry *entry = sc_path_has_extension (path, ".xml") ? read_voc_boxes (set, path) : NULL;

      if (entry != NULL)
        g_hash_table_insert (
            entries, g_regex_replace_literal (differences, path, -1, 0, "/", 0, NULL), entry);
    }
  for (guint i = 0; i < files->len; i++)
    {
      const char *path = files->pdata[i];

      if (!g_regex_match (mask, path, 0, NULL))
        continue;

      char *key = g_regex_replace_literal (differences, path, -1, 0, "/", 0, NULL);
      ScEntry *entry = g_hash_table_lookup (entries, key);

      if (entry == NULL)
        entry = sc_dataset_add_entry (set, path, NULL);
      g_hash_table_insert (entries, key, entry);
      note_file (set, path);

      char **slot =
          matches ("/SegmentationObject", path) ? &entry->object_mask : &entry->class_mask;

      g_free (*slot);
      *slot = g_strdup (path);
    }
  return set->entries->len == 0 || read_voc_classes (set, files, error);
}

static gboolean
read_yolo_list_in (ScDataset *set, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) files = sc_walk_flat (folder);
  g_autoptr (GRegex) yaml = compile (YOLO_YAML);

  if (!read_list (set, find_file (files, "/data" YOLO_YAML), sc_yolo_read_yaml, error))
    return FALSE;
  for (guint i = 0; i < files->len && set->classes->len == 0; i++)
    if (g_regex_match (yaml, files->pdata[i], 0, NULL)
        && !read_list (set, files->pdata[i], sc_yolo_read_yaml, error))
      return FALSE;
  return set->classes->len > 0
         || read_list (set, find_file (files, YOLO_LIST), sc_yolo_read_names, error);
}

/* Looks beside the labels, and then further up. */
static gboolean
read_yolo_list (ScDataset *set, const char *labels, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (labels);

  while (read_yolo_list_in (set, folder, error))
    {
      g_autofree char *searched = g_steal_pointer (&folder);

      if (set->classes->len > 0
          || (strlen (searched) <= strlen (set->folder) && !matches (YOLO_SUBFOLDER, searched)))
        return TRUE;
      folder = g_path_get_dirname (searched);
    }
  return FALSE;
}

static char *
remove_extension (const char *path)
{
  return g_strndup (path, strrchr (path, '.') - path);
}

static GPtrArray *
find_yolo_labels (const GPtrArray *files)
{
  GPtrArray *labels = g_ptr_array_new ();
  g_autoptr (GHashTable) images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GRegex) list = compile (YOLO_LIST);
  g_autoptr (GRegex) in_folder = compile (YOLO_FOLDER);

  for (guint i = 0; i < files->len; i++)
    if (sc_is_image_name (strrchr (files->pdata[i], '/') + 1))
      g_hash_table_add (images, remove_extension (files->pdata[i]));
  for (guint i = 0; i < files->len; i++)
    {
      char *path = files->pdata[i];

      if (!sc_path_has_extension (path, ".txt") || g_regex_match (list, path, 0, NULL))
        continue;

      g_autofree char *bare = remove_extension (path);
      gboolean has_place =
          g_regex_match (in_folder, path, 0, NULL) || g_hash_table_contains (images, bare);
      g_autoptr (GBytes) contents = has_place ? NULL : read_file (path, NULL);

      if (has_place || (contents != NULL && sc_yolo_is_likely (contents)))
        g_ptr_array_add (labels, path);
    }
  return labels;
}

static gboolean
read_yolo_files (ScDataset *set, const GPtrArray *files, const char *const *names, GError **error)
{
  g_autoptr (GPtrArray) labels = find_yolo_labels (files);

  if (labels->len == 0)
    return TRUE;
  if (set->classes->len == 0 && !read_yolo_list (set, labels->pdata[0], error))
    return FALSE;
  if (set->classes->len == 0)
    for (; names != NULL && *names != NULL; names++)
      g_ptr_array_add (set->classes, g_strdup (*names));

  gboolean has_names = set->classes->len > 0;

  if (!has_names)
    sc_messages_add (set->notes, set->folder,
                     _ ("There is no list of classes, so they are named by their numbers."));
  for (guint i = 0; i < labels->len; i++)
    {
      GError *failure = NULL;
      g_autoptr (GBytes) contents = read_file (labels->pdata[i], &failure);

      note_file (set, labels->pdata[i]);
      if (contents != NULL)
        sc_yolo_read (contents, labels->pdata[i], has_names, set);
      else
        add_failure (set, labels->pdata[i], failure);
    }
  return TRUE;
}

static gboolean
has_objects (const ScDataset *set)
{
  for (guint i = 0; i < set->entries->len; i++)
    {
      const ScEntry *entry = set->entries->pdata[i];

      if (entry->shapes->len > 0 || entry->object_mask != NULL || entry->class_mask != NULL)
        return TRUE;
    }
  return FALSE;
}

static int
rate (const ScDataset *set)
{
  return set != NULL ? (set->entries->len > 0) + has_readable_entry (set) + has_objects (set) : 0;
}

/* NULL ends the list. */
static Reader *const *
choose_readers (const char *path, const GPtrArray *files, gboolean is_folder)
{
  static Reader *const any[] = { read_json_files, read_yolo_files, read_voc_files, NULL },
                       *const json[] = { read_json_files, NULL },
                       *const yolo[] = { read_yolo_files, NULL },
                       *const voc[] = { read_voc_files, NULL };

  if (is_folder)
    return find_file (files, VOC_MASK) != NULL ? voc : any;
  if (matches (YOLO_YAML "|\\.txt$", path))
    return yolo;
  return sc_path_has_extension (path, ".xml") ? voc : json;
}

static ScDataset *
load (const char *path, const char *const *names, const char *skipped, GError **error)
{
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR),
           is_yaml = !is_folder && matches (YOLO_YAML, path);
  g_autofree char *folder = is_folder ? g_strdup (path) : g_path_get_dirname (path);
  g_autoptr (GPtrArray) unread = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) files = is_folder || is_yaml ? sc_walk (folder, skipped, unread)
                                                     : g_ptr_array_new_with_free_func (g_free);
  g_autoptr (ScDataset) best = NULL;

  if (!is_folder && !is_yaml)
    g_ptr_array_add (files, g_strdup (path));
  for (Reader *const *read = choose_readers (path, files, is_folder);
       *read != NULL && (best == NULL || !has_objects (best)); read++)
    {
      g_autoptr (ScDataset) set = sc_dataset_new ();

      set->folder = g_strdup (folder);
      set->is_one_file = !is_folder && !is_yaml;
      if (!read_list (set, is_yaml ? path : NULL, sc_yolo_read_yaml, error)
          || !(*read) (set, files, names, error))
        return NULL;
      if (rate (set) > rate (best))
        {
          g_clear_pointer (&best, sc_dataset_free);
          best = g_steal_pointer (&set);
        }
    }
  if (best != NULL && has_readable_entry (best))
    {
      g_ptr_array_extend_and_steal (best->problems, g_steal_pointer (&unread));
      return g_steal_pointer (&best);
    }
  if (unread->len > 0)
    {
      sc_fail (error, "%s", (const char *) unread->pdata[0]);
      return NULL;
    }

  const ScEntry *first = best != NULL ? best->entries->pdata[0] : NULL;

  sc_fail (error, "%s",
           first != NULL ? first->failure->message
                         : _ ("This is not a COCO, YOLO, VOC or labelme data set with images"));
  sc_error_name_file (error, first != NULL ? first->source : path);
  return NULL;
}

ScDataset *
sc_dataset_load (const char *path, const char *const *names, const char *skipped, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  /* Masks belong to the set even where an output is aimed at them. */
  if (skipped != NULL && matches ("(^|/)Segmentation(Object|Class)[^/]*/*$", skipped))
    skipped = NULL;
  if (g_access (absolute, R_OK) == 0)
    return load (absolute, names, skipped, error);
  sc_fail (error, "%s", g_strerror (errno));
  sc_error_name_file (error, path);
  return NULL;
}

ScImage *
sc_dataset_load_image (const ScEntry *entry, const ScLoadOptions *options, GError **error)
{
  g_autoptr (GBytes) contents = sc_read_file (entry->source, error);
  g_autoptr (JsonNode) node =
      contents != NULL ? sc_json_parse_any (contents, SC_MAX_JSON_VALUES, error) : NULL;
  g_autoptr (GBytes) file = node != NULL ? sc_labelme_read_image (sc_json_object (node)) : NULL;
  ScImage *image = sc_image_adopt (file, NULL, options, error);

  if (image == NULL)
    sc_error_name_file (error, entry->source);
  return image;
}
