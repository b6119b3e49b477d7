#include "config.h"

#include "app/folder/catalog.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/document/classes.h"
#include "app/error.h"
#include "app/folder/listing.h"
#include "app/folder/scan.h"
#include "app/folder/shelf.h"

#define RELIST_MS 300

struct _ScCatalog
{
  GObject parent_instance;

  char *folder;
  int lock;
  GHashTable *entries; /* by name */
  GPtrArray *listed, *shown;
  ScFilter filter;
  GStrv classes;
  guint n_missing;

  GFileMonitor *monitor;
  guint relist_timer;
  GCancellable *relisting, *scanning;
};

G_DEFINE_FINAL_TYPE (ScCatalog, sc_catalog, G_TYPE_OBJECT)

enum
{
  LISTED,
  COUNTED,
  TOUCHED,
  NOTICE,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

ScProgress
sc_catalog_entry_get_progress (const ScCatalogEntry *entry)
{
  if (entry->summary == NULL)
    return SC_PROGRESS_UNTOUCHED;
  return entry->summary->done            ? SC_PROGRESS_DONE
         : entry->summary->n_objects > 0 ? SC_PROGRESS_STARTED
                                         : SC_PROGRESS_UNTOUCHED;
}

static int
count_objects (const ScCatalogEntry *entry, const char *interned)
{
  int count = 0;

  for (int i = 0; entry->summary != NULL && i < entry->summary->n_objects; i++)
    count += entry->summary->classes[i] == interned;
  return count;
}

int
sc_catalog_count_objects (ScCatalog *self, const char *class_name)
{
  const char *interned = g_intern_string (class_name);
  int count = 0;

  for (guint i = 0; i < self->listed->len; i++)
    count += count_objects (self->listed->pdata[i], interned);
  return count;
}

int
sc_catalog_count_images (ScCatalog *self, ScProgress progress)
{
  int count = 0;

  for (guint i = 0; i < self->listed->len; i++)
    count += sc_catalog_entry_get_progress (self->listed->pdata[i]) == progress;
  return count;
}

static gboolean
matches (const ScFilter *filter, const ScCatalogEntry *entry)
{
  return (filter->progresses == 0
          || (filter->progresses >> sc_catalog_entry_get_progress (entry) & 1))
         && (filter->class_name == NULL || count_objects (entry, filter->class_name) > 0);
}

static void
apply_filter (ScCatalog *self)
{
  g_autoptr (GPtrArray) before = self->shown;

  for (guint i = 0; i < before->len; i++)
    ((ScCatalogEntry *) before->pdata[i])->place = -1;
  self->shown = g_ptr_array_new ();
  for (guint i = 0; i < self->listed->len; i++)
    {
      ScCatalogEntry *entry = self->listed->pdata[i];

      if (!matches (&self->filter, entry))
        continue;
      entry->place = (int) self->shown->len;
      g_ptr_array_add (self->shown, entry);
    }
  if (before->len != self->shown->len
      || (before->len > 0
          && memcmp (before->pdata, self->shown->pdata, before->len * sizeof (gpointer)) != 0))
    g_signal_emit (self, signals[LISTED], 0);
}

void
sc_catalog_set_filter (ScCatalog *self, ScFilter filter)
{
  self->filter = filter;
  apply_filter (self);
}

ScFilter
sc_catalog_get_filter (ScCatalog *self)
{
  return self->filter;
}

static void
free_entry (gpointer data)
{
  ScCatalogEntry *entry = data;

  g_free (entry->name);
  g_free (entry->summary);
  g_free (entry);
}

static void
take_names (ScCatalog *self, char **names)
{
  for (guint i = 0; i < self->listed->len; i++)
    ((ScCatalogEntry *) self->listed->pdata[i])->is_there = FALSE;
  g_ptr_array_set_size (self->listed, 0);
  for (; *names != NULL; names++)
    {
      ScCatalogEntry *entry = sc_catalog_find (self, *names);

      if (entry == NULL)
        {
          entry = g_memdup2 (&(ScCatalogEntry){ g_strdup (*names), .place = -1 }, sizeof *entry);
          g_hash_table_insert (self->entries, entry->name, entry);
        }
      entry->is_there = TRUE;
      entry->rank = (int) self->listed->len;
      g_ptr_array_add (self->listed, entry);
    }
  apply_filter (self);
}

static void
take_summary (const char *name, ScSummary *summary, gpointer data)
{
  ScCatalogEntry *entry = sc_catalog_find (data, name);

  if (entry == NULL || entry->is_fresh)
    g_free (summary);
  else
    {
      g_free (entry->summary);
      entry->summary = summary;
    }
}

static void
report_missing (ScCatalog *self, char **worked)
{
  const char *example = NULL;
  guint count = 0;

  for (; *worked != NULL; worked++)
    if (sc_catalog_find (self, *worked) == NULL || !sc_catalog_find (self, *worked)->is_there)
      {
        example = *worked;
        count++;
      }
  if (count > self->n_missing)
    {
      g_autofree char *shown = g_filename_display_name (example);
      g_autofree char *text = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%u image is missing (%s). Its labels are kept.",
                       "%u images are missing (%s and others). Their labels are kept.", count),
          count, shown);

      g_signal_emit (self, signals[NOTICE], 0, text);
    }
  self->n_missing = count;
}

static void
on_scanned (char **worked, gpointer data)
{
  ScCatalog *self = data;

  if (worked != NULL)
    {
      apply_filter (self);
      report_missing (self, worked);
    }
  g_signal_emit (self, signals[COUNTED], 0);
}

/* Cancels the last of its kind. */
static GCancellable *
renew (GCancellable **cancellable)
{
  g_cancellable_cancel (*cancellable);
  g_clear_object (cancellable);
  return *cancellable = g_cancellable_new ();
}

void
sc_catalog_rescan (ScCatalog *self)
{
  sc_scan_summaries (self->folder, &(ScScanReceiver){ take_summary, on_scanned, self },
                     renew (&self->scanning));
}

static void
on_relisted (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScCatalog) self = data;
  g_auto (GStrv) names = sc_scan_names_finish (result);

  if (names == NULL)
    return;
  take_names (self, names);
  sc_catalog_rescan (self);
}

static void
relist (gpointer data)
{
  ScCatalog *self = data;

  self->relist_timer = 0;
  sc_scan_names_async (self->folder, renew (&self->relisting), on_relisted, g_object_ref (self));
}

static void
on_file_changed (ScCatalog *self, GFile *file, GFile *other G_GNUC_UNUSED, GFileMonitorEvent event)
{
  g_autofree char *name = g_file_get_basename (file);
  ScCatalogEntry *entry = sc_catalog_find (self, name);

  if (!sc_is_image_name (name) || event == G_FILE_MONITOR_EVENT_CHANGED)
    return;
  if (entry != NULL && event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    g_signal_emit (self, signals[TOUCHED], 0, entry);
  if (self->relist_timer == 0)
    self->relist_timer = g_timeout_add_once (RELIST_MS, relist, self);
}

void
sc_catalog_start (ScCatalog *self)
{
  g_autoptr (GFile) folder = g_file_new_for_path (self->folder);

  self->monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (on_file_changed), self);
  sc_catalog_rescan (self);
}

void
sc_catalog_reload (ScCatalog *self)
{
  GStrv classes = sc_shelf_load_classes (self->folder, NULL);

  if (classes != NULL)
    {
      g_strfreev (self->classes);
      self->classes = classes;
    }
  for (guint i = 0; i < self->listed->len; i++)
    ((ScCatalogEntry *) self->listed->pdata[i])->is_fresh = FALSE;
  sc_catalog_rescan (self);
}

static ScDocument *
new_class_list (ScCatalog *self)
{
  ScDocument *list = sc_document_new (NULL);

  sc_classes_put_first (list, sc_catalog_get_classes (self));
  return list;
}

static void
adopt_class_list (ScCatalog *self, const ScDocument *list)
{
  g_strfreev (self->classes);
  self->classes = sc_classes_list (list);
}

static gboolean
add_classes (ScCatalog *self, const ScDocument *document)
{
  guint known = g_strv_length (self->classes);

  if (document->classes->len <= known)
    return FALSE;

  g_autoptr (ScDocument) list = new_class_list (self);
  for (guint i = 0; i < document->classes->len; i++)
    sc_document_add_class (list, document->classes->pdata[i]);
  adopt_class_list (self, list);
  return TRUE;
}

gboolean
sc_catalog_update (ScCatalog *self, ScCatalogEntry *entry, const ScDocument *document)
{
  g_autofree ScSummary *before = entry->summary;
  gboolean has_new_classes = add_classes (self, document);

  entry->summary = sc_summary_of (document);
  entry->is_fresh = TRUE;
  if (has_new_classes || !sc_summary_equal (before, entry->summary))
    g_signal_emit (self, signals[COUNTED], 0);
  return has_new_classes;
}

void
sc_catalog_rename_class (ScCatalog *self, const char *from, const char *to)
{
  g_autoptr (ScDocument) list = new_class_list (self);
  g_autofree char *tidy = sc_tidy_name (to);
  const char *old_name = g_intern_string (from), *new_name = g_intern_string (tidy);

  sc_classes_rename (list, old_name, new_name);
  adopt_class_list (self, list);
  for (guint i = 0; i < self->listed->len; i++)
    {
      ScSummary *summary = ((ScCatalogEntry *) self->listed->pdata[i])->summary;

      for (int object = 0; summary != NULL && object < summary->n_objects; object++)
        if (summary->classes[object] == old_name)
          summary->classes[object] = new_name;
    }
  if (self->filter.class_name == old_name)
    sc_catalog_set_filter (self, (ScFilter){ self->filter.progresses, new_name });
  g_signal_emit (self, signals[COUNTED], 0);
}

const char *
sc_catalog_get_folder (ScCatalog *self)
{
  return self->folder;
}

const GPtrArray *
sc_catalog_get_shown (ScCatalog *self)
{
  return self->shown;
}

const char *const *
sc_catalog_get_classes (ScCatalog *self)
{
  return (const char *const *) self->classes;
}

ScCatalogEntry *
sc_catalog_find (ScCatalog *self, const char *name)
{
  return g_hash_table_lookup (self->entries, name);
}

ScCatalogEntry *
sc_catalog_step (ScCatalog *self, const ScCatalogEntry *from, int steps)
{
  int count = (int) self->shown->len, before = MAX (from->place, 0);

  while (from->place < 0 && before < count
         && ((ScCatalogEntry *) self->shown->pdata[before])->rank < from->rank)
    before++;

  int after = before + (from->place >= 0);
  if (steps > 0)
    return after < count ? self->shown->pdata[MIN (after + steps, count) - 1] : NULL;
  return before > 0 ? self->shown->pdata[MAX (before + steps, 0)] : NULL;
}

ScCatalog *
sc_catalog_open (const char *folder, GError **error)
{
  g_autoptr (ScCatalog) self = g_object_new (SC_TYPE_CATALOG, NULL);
  g_auto (GStrv) names = sc_folder_list (folder, error);

  self->folder = g_strdup (folder);
  if (names == NULL || (self->classes = sc_shelf_load_classes (folder, error)) == NULL)
    return NULL;
  self->lock = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (*names == NULL)
    sc_fail (error, _ ("This folder holds no images"));
  else if (self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    sc_fail (error, _ ("This folder is open in another window"));
  else
    {
      take_names (self, names);
      return g_steal_pointer (&self);
    }
  sc_error_name_file (error, folder);
  return NULL;
}

void
sc_catalog_close (ScCatalog *self)
{
  g_cancellable_cancel (self->relisting);
  g_cancellable_cancel (self->scanning);
  g_clear_handle_id (&self->relist_timer, g_source_remove);
  if (self->monitor != NULL)
    g_signal_handlers_disconnect_by_data (self->monitor, self);
  g_clear_object (&self->monitor);
  if (self->lock >= 0)
    close (self->lock);
  self->lock = -1;
}

static void
sc_catalog_finalize (GObject *object)
{
  ScCatalog *self = SC_CATALOG (object);

  sc_catalog_close (self);
  g_clear_object (&self->relisting);
  g_clear_object (&self->scanning);
  g_ptr_array_unref (self->shown);
  g_ptr_array_unref (self->listed);
  g_hash_table_unref (self->entries);
  g_strfreev (self->classes);
  g_free (self->folder);
  G_OBJECT_CLASS (sc_catalog_parent_class)->finalize (object);
}

static void
sc_catalog_class_init (ScCatalogClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sc_catalog_finalize;
  signals[LISTED] = g_signal_new ("listed", SC_TYPE_CATALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
  signals[COUNTED] = g_signal_new ("counted", SC_TYPE_CATALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[TOUCHED] = g_signal_new ("touched", SC_TYPE_CATALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[NOTICE] = g_signal_new ("notice", SC_TYPE_CATALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sc_catalog_init (ScCatalog *self)
{
  self->lock = -1;
  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_entry);
  self->listed = g_ptr_array_new ();
  self->shown = g_ptr_array_new ();
}
