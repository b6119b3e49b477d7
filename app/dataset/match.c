#include "config.h"

#include "app/dataset/match.h"

#include <glib/gi18n-lib.h>

#include "app/dataset/walk.h"
#include "app/error.h"
#include "app/formats/image/decode.h"
#include "app/io/io.h"

/* Folders that only say what kind of file they hold. */
#define KIND_FOLDER                                                                                \
  "/(images|labels|JPEGImages|Annotations|Segmentation(Object|Class)(PNG)?)(?=/|$)"
#define YOLO_FOLDER "/labels(?!.*/labels(/|$))(?=/|$)"
#define VOC_FOLDER "/(Annotations|Segmentation(Object|Class)(PNG)?)(?=/|$)"
#define DEEPEST 1000

typedef struct
{
  ScMatch *match;
  GHashTable *by_stem;  /* arrays of the images' paths */
  GHashTable *listed;   /* for each folder so far, the stems of its images */
  GHashTable *beside;   /* the stems of all images in the folders of those */
  GHashTable *scores;   /* of the entries that the images have so far */
  GHashTable *reported; /* entries whose fate has been told */
  GRegex *kind_folder, *yolo_folder, *voc_folder;
} Matcher;

/* Other systems change the case and the accents of names. */
static char *
fold_stem (const char *path)
{
  g_autofree char *stem = sc_path_stem (path), *valid = g_utf8_make_valid (stem, -1),
                  *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
}

static GHashTable *
new_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static void
add_stems (GHashTable *stems, const char *folder)
{
  g_autoptr (GPtrArray) files = sc_walk_flat (folder);

  for (guint i = 0; i < files->len; i++)
    if (sc_is_image_name (strrchr (files->pdata[i], '/') + 1))
      g_hash_table_add (stems, fold_stem (files->pdata[i]));
}

static gboolean
folder_has_stem (Matcher *matcher, const char *folder, const char *stem)
{
  GHashTable *stems = g_hash_table_lookup (matcher->listed, folder);

  if (stems == NULL)
    {
      stems = new_table (NULL);
      add_stems (stems, folder);
      g_hash_table_insert (matcher->listed, g_strdup (folder), stems);
    }
  return g_hash_table_contains (stems, stem);
}

static char *
replace (const GRegex *pattern, const char *text, const char *replacement)
{
  return g_regex_replace_literal (pattern, text, -1, 0, replacement, 0, NULL);
}

/* The folder in which the set's own reader would look for the image. `name` may be NULL. */
static char *
find_home (const Matcher *matcher, const ScEntry *entry, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (entry->source);

  if (name != NULL)
    {
      g_autofree char *path = g_canonicalize_filename (name, folder);

      return g_path_get_dirname (path);
    }
  if (sc_path_has_extension (entry->source, ".txt"))
    return replace (matcher->yolo_folder, folder, "/images");
  return replace (matcher->voc_folder, folder, "/JPEGImages");
}

static int
count_shared_ends (const Matcher *matcher, const char *folder, const char *other)
{
  g_autofree char *one = replace (matcher->kind_folder, folder, ""),
                  *two = replace (matcher->kind_folder, other, "");
  int count = 0;

  for (const char *at = one + strlen (one), *to = two + strlen (two);
       at > one && to > two && *--at == *--to;)
    count += *at == '/';
  return count;
}

/* train/a.jpg must not get the labels of val/a.jpg only because it has none. */
static gboolean
is_of_other_split (Matcher *matcher, const char *home, const char *folder, const char *stem)
{
  const char *top = matcher->match->set->folder;
  g_autofree char *inside = g_strconcat (top, "/", NULL),
                  *split = replace (matcher->kind_folder, home, ""),
                  *whole = replace (matcher->kind_folder, top, "");

  return g_str_has_prefix (folder, inside) && !g_str_equal (home, folder)
         && !g_str_equal (split, whole) && folder_has_stem (matcher, home, stem);
}

/* The folders count most, then the name's spelling, and then how near the top the image is. */
static int
rate (const Matcher *matcher, const char *home, const char *name, const char *image)
{
  g_autofree char *folder = g_path_get_dirname (image), *base = g_path_get_basename (name),
                  *stem = sc_path_stem (name), *own_stem = sc_path_stem (image);
  int score = MIN (count_shared_ends (matcher, home, folder), DEEPEST), depth = 0;

  for (const char *at = folder; *at != '\0'; at++)
    depth += *at == '/';
  score = 2 * score + g_str_equal (home, folder);
  score = 2 * score + g_str_equal (base, strrchr (image, '/') + 1);
  score = 2 * score + g_str_equal (stem, own_stem);
  return (score + 1) * DEEPEST - MIN (depth, DEEPEST - 1);
}

static void
offer (Matcher *matcher, const char *image, ScEntry *entry, int score)
{
  int earlier = GPOINTER_TO_INT (g_hash_table_lookup (matcher->scores, image));

  if (score == earlier)
    {
      g_autofree char *shown = sc_path_display (image);

      sc_messages_add (matcher->match->problems, entry->source,
                       _ ("A second entry for %s is left out"), shown);
      g_hash_table_add (matcher->reported, entry);
    }
  else if (score > earlier)
    {
      g_hash_table_insert (matcher->scores, g_strdup (image), GINT_TO_POINTER (score));
      g_hash_table_insert (matcher->match->entries, g_strdup (image), entry);
    }
}

/* Returns whether any image came into question. For a `name` of NULL the source's stem counts. */
static gboolean
seek_image (Matcher *matcher, ScEntry *entry, const char *name)
{
  g_autofree char *stem = fold_stem (name != NULL ? name : entry->source),
                  *home = find_home (matcher, entry, name);
  const GPtrArray *images = g_hash_table_lookup (matcher->by_stem, stem);
  const char *best = NULL, *rival = NULL;
  int highest = 0;

  for (guint i = 0; images != NULL && i < images->len; i++)
    {
      g_autofree char *folder = g_path_get_dirname (images->pdata[i]);
      int score = is_of_other_split (matcher, home, folder, stem)
                      ? -1
                      : rate (matcher, home, name != NULL ? name : entry->source, images->pdata[i]);

      rival = score == highest ? images->pdata[i] : score > highest ? NULL : rival;
      best = score > highest ? images->pdata[i] : best;
      highest = MAX (highest, score);
    }
  if (rival != NULL)
    {
      g_autofree char *one = sc_path_display (best), *other = sc_path_display (rival);

      sc_messages_add (matcher->match->problems, entry->source,
                       _ ("The labels are left out, since they could be for %s or %s"), one, other);
      g_hash_table_add (matcher->reported, entry);
      return TRUE;
    }
  if (best != NULL)
    offer (matcher, best, entry, highest);
  return best != NULL;
}

/* Its image is there, but was not asked for. */
static gboolean
is_left_aside (Matcher *matcher, const ScEntry *entry)
{
  g_autofree char *stem = fold_stem (entry->image != NULL ? entry->image : entry->source),
                  *home = find_home (matcher, entry, entry->image);

  if (g_hash_table_contains (matcher->by_stem, stem))
    {
      const GPtrArray *images = g_hash_table_lookup (matcher->by_stem, stem);

      /* A namesake in its own folder has gone to another entry. */
      for (guint i = 0; i < images->len; i++)
        {
          g_autofree char *folder = g_path_get_dirname (images->pdata[i]);

          if (g_str_equal (folder, home))
            return FALSE;
        }
      return folder_has_stem (matcher, home, stem);
    }
  return g_hash_table_contains (matcher->beside, stem) || folder_has_stem (matcher, home, stem);
}

static void
copy_messages (GPtrArray *to, const GPtrArray *from)
{
  for (guint i = 0; i < from->len; i++)
    g_ptr_array_add (to, g_strdup (from->pdata[i]));
}

static void
report (Matcher *matcher, gboolean expects_all)
{
  ScMatch *match = matcher->match;
  g_autoptr (GHashTable) in_use = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  gpointer found = NULL;
  guint n_aside = 0;

  for (g_hash_table_iter_init (&iter, match->entries);
       g_hash_table_iter_next (&iter, NULL, &found);)
    g_hash_table_add (in_use, found);
  for (guint i = 0; i < match->set->entries->len; i++)
    {
      const ScEntry *entry = match->set->entries->pdata[i];
      g_autofree char *stem = sc_path_stem (entry->source);

      if (g_hash_table_contains (in_use, entry))
        {
          copy_messages (match->problems, entry->problems);
          copy_messages (match->notes, entry->notes);
        }
      else if (!expects_all || g_hash_table_contains (matcher->reported, entry))
        continue;
      else if (is_left_aside (matcher, entry))
        n_aside++;
      else if (entry->failure != NULL)
        sc_messages_add (match->problems, entry->source, "%s", entry->failure->message);
      else
        sc_messages_add (match->problems, entry->source, _ ("The image “%s” is missing"),
                         entry->image != NULL ? entry->image : stem);
    }
  if (n_aside > 0)
    g_ptr_array_add (
        match->notes,
        g_strdup_printf (_ ("Images of the data set that are not among these: %u"), n_aside));
}

static void
index_images (Matcher *matcher, const GPtrArray *images)
{
  g_autoptr (GHashTable) folders = new_table (NULL);

  for (guint i = 0; i < images->len; i++)
    {
      g_autofree char *stem = fold_stem (images->pdata[i]);
      char *folder = g_path_get_dirname (images->pdata[i]);
      GPtrArray *namesakes = g_hash_table_lookup (matcher->by_stem, stem);

      if (namesakes == NULL)
        g_hash_table_insert (matcher->by_stem, g_steal_pointer (&stem),
                             namesakes = g_ptr_array_new ());
      if (!g_ptr_array_find_with_equal_func (namesakes, images->pdata[i], g_str_equal, NULL))
        g_ptr_array_add (namesakes, images->pdata[i]);
      if (g_hash_table_add (folders, folder))
        add_stems (matcher->beside, folder);
    }
}

ScMatch *
sc_match_new (ScDataset *set, const GPtrArray *images, ScMissing missing)
{
  ScMatch *match = g_new0 (ScMatch, 1);
  g_autoptr (GHashTable) by_stem = new_table ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) listed = new_table ((GDestroyNotify) g_hash_table_unref);
  g_autoptr (GHashTable) beside = new_table (NULL);
  g_autoptr (GHashTable) scores = new_table (NULL);
  g_autoptr (GHashTable) reported = g_hash_table_new (NULL, NULL);
  g_autoptr (GRegex) kind = g_regex_new (KIND_FOLDER, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GRegex) yolo = g_regex_new (YOLO_FOLDER, G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) voc = g_regex_new (VOC_FOLDER, G_REGEX_RAW, 0, NULL);
  Matcher matcher = { match, by_stem, listed, beside, scores, reported, kind, yolo, voc };

  *match = (ScMatch){ set, new_table (NULL), g_ptr_array_new_with_free_func (g_free),
                      g_ptr_array_new_with_free_func (g_free), g_ptr_array_new () };
  copy_messages (match->problems, set->problems);
  copy_messages (match->notes, set->notes);
  index_images (&matcher, images);
  for (guint i = 0; i < set->entries->len; i++)
    {
      ScEntry *entry = set->entries->pdata[i];

      if (seek_image (&matcher, entry, entry->image)
          || (entry->shares_stem && seek_image (&matcher, entry, NULL)))
        continue;
      if (missing == SC_MISSING_REPLACED && entry->has_image_data
          && !is_left_aside (&matcher, entry))
        {
          offer (&matcher, entry->source, entry, 1);
          g_ptr_array_add (match->stand_ins, entry->source);
        }
    }
  report (&matcher, missing != SC_MISSING_IGNORED);
  return match;
}

void
sc_match_free (ScMatch *match)
{
  sc_dataset_free (match->set);
  g_hash_table_unref (match->entries);
  g_ptr_array_unref (match->problems);
  g_ptr_array_unref (match->notes);
  g_ptr_array_unref (match->stand_ins);
  g_free (match);
}

gboolean
sc_match_check (const ScMatch *match, const char *path, GError **error)
{
  if (g_hash_table_size (match->entries) > 0)
    return TRUE;
  sc_fail (error, _ ("The data set has none of these images"));
  sc_error_name_file (error, path);
  return FALSE;
}

const ScEntry *
sc_match_find (const ScMatch *match, const char *image)
{
  return image != NULL ? g_hash_table_lookup (match->entries, image) : NULL;
}
