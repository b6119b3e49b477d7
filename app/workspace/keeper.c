#include "app/workspace/keeper.h"

#include "app/document/pages.h"
#include "app/folder/shelf.h"
#include "app/workspace/store.h"

typedef struct
{
  ScHistory *history; /* NULL while the image is entered, or if it has no steps */
  gboolean is_outdated;

  /* Of the document that was last loaded or sent to the disk. */
  guint revision;
  gboolean lacked_advice;

  ScDocument *unsaved;
  int last_ticket;      /* atomic; a write with an earlier one is skipped */
  ScAutosave *autosave; /* after a failure */
} Kept;

struct _ScKeeper
{
  GObject parent_instance;

  char *folder;
  GHashTable *kept; /* by name */
};

G_DEFINE_FINAL_TYPE (ScKeeper, sc_keeper, G_TYPE_OBJECT)

static guint written_signal;

typedef struct
{
  ScKeeper *keeper;
  char *name;
  Kept *kept;
  ScDocument *document;
  int ticket;
} Write;

static void
swap_image (ScDocument *document, gconstpointer image)
{
  sc_image_unref (document->image);
  document->image = sc_image_ref ((ScImage *) image);
}

/* All that a project says about its image. */
static ScImage *
describe_image (const ScImage *image)
{
  ScImage *hollow = sc_image_new (image->width, image->height, SC_SAMPLE_U8, 1, FALSE, NULL);

  hollow->path = g_strdup (image->path);
  hollow->checksum = g_strdup (image->checksum);
  hollow->page = image->page;
  hollow->channel = image->channel;
  return hollow;
}

static gboolean
is_latest (const Write *write)
{
  return write->ticket == g_atomic_int_get (&write->kept->last_ticket);
}

static gboolean
write_document (gconstpointer data, GError **error)
{
  const Write *write = data;

  return !is_latest (write)
         || sc_shelf_save (write->keeper->folder, write->name, write->document, error);
}

static void
on_written (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autofree Write *write = data;
  g_autoptr (ScKeeper) self = write->keeper;
  g_autoptr (ScDocument) document = write->document;
  g_autofree char *name = write->name;
  g_autoptr (GError) error = NULL;
  Kept *kept = write->kept;

  if (!is_latest (write))
    return;
  if (sc_store_finish (result, &error))
    g_clear_pointer (&kept->unsaved, sc_document_unref);
  else if (kept->autosave == NULL)
    kept->autosave = sc_autosave_new (document->image, NULL, name);
  if (kept->autosave != NULL)
    sc_store_autosave_async (kept->autosave, kept->unsaved, NULL, NULL, NULL);
  if (error == NULL)
    g_clear_pointer (&kept->autosave, sc_autosave_unref);
  g_signal_emit (self, written_signal, 0, error != NULL ? error->message : NULL);
}

static void
send (gpointer name, gpointer value, gpointer self)
{
  Kept *kept = value;

  if (kept->unsaved == NULL)
    return;

  Write write = { g_object_ref (self), g_strdup (name), kept, sc_document_ref (kept->unsaved),
                  g_atomic_int_add (&kept->last_ticket, 1) + 1 };
  sc_store_run_async (write_document, g_memdup2 (&write, sizeof write), on_written);
}

static void
mark_saved (Kept *kept, const ScDocument *document)
{
  kept->revision = document->revision;
  kept->lacked_advice = sc_document_lacks_advice (document);
}

void
sc_keeper_save (ScKeeper *self, const char *name, const ScDocument *document)
{
  Kept *kept = g_hash_table_lookup (self->kept, name);

  /* The network's advice comes later than the edit, and belongs in the project too. */
  if (document->revision == kept->revision
      && (!kept->lacked_advice || sc_document_lacks_advice (document)))
    return;

  g_autoptr (ScImage) hollow = describe_image (document->image);
  mark_saved (kept, document);
  g_clear_pointer (&kept->unsaved, sc_document_unref);
  kept->unsaved = sc_document_copy (document);
  swap_image (kept->unsaved, hollow);
  send ((gpointer) name, kept, self);
}

ScHistory *
sc_keeper_enter (ScKeeper *self, const char *name, ScDocument *loaded)
{
  if (!g_hash_table_contains (self->kept, name))
    g_hash_table_insert (self->kept, g_strdup (name), g_new0 (Kept, 1));

  Kept *kept = g_hash_table_lookup (self->kept, name);
  g_autoptr (ScHistory) hollow = g_steal_pointer (&kept->history);

  /* Work that could not be saved may be on another page than the one that has loaded. */
  g_autoptr (ScDocument) turned =
      kept->unsaved != NULL ? sc_pages_turn (kept->unsaved, loaded->image, NULL) : NULL;
  gboolean fits = hollow != NULL
                  && sc_rect_equal (sc_document_bounds (sc_history_current (hollow)),
                                    sc_document_bounds (loaded))
                  && sc_image_shows_same_part (sc_history_current (hollow)->image, loaded->image);
  ScHistory *history = fits ? sc_history_rewrite (hollow, swap_image, loaded->image)
                            : sc_history_new (turned != NULL ? turned : loaded);

  if (fits && kept->is_outdated && kept->unsaved == NULL)
    sc_history_push (history, loaded);
  kept->is_outdated = FALSE;
  mark_saved (kept, sc_history_current (history));
  return history;
}

void
sc_keeper_leave (ScKeeper *self, const char *name, const ScHistory *history)
{
  Kept *kept = g_hash_table_lookup (self->kept, name);
  g_autoptr (ScImage) hollow = describe_image (sc_history_current (history)->image);

  /* Only one page is loaded on coming back, so the undo of several ends here. */
  g_autoptr (ScHistory) last_step = sc_history_new (sc_history_current (history));

  history = sc_history_keeps_to_one_page (history) ? history : last_step;
  sc_keeper_save (self, name, sc_history_current (history));
  if (kept->last_ticket > 0 || sc_history_can_move (history, -1)
      || sc_history_can_move (history, 1))
    kept->history = sc_history_rewrite (history, swap_image, hollow);
  else
    g_hash_table_remove (self->kept, name);
}

void
sc_keeper_rewrite (ScKeeper *self, ScRewrite rewrite, gconstpointer data)
{
  GHashTableIter iter;
  Kept *kept = NULL;

  for (g_hash_table_iter_init (&iter, self->kept);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &kept);)
    {
      g_autoptr (ScHistory) history = kept->history;
      g_autoptr (ScDocument) unsaved = kept->unsaved;

      if (history != NULL)
        kept->history = sc_history_rewrite (history, rewrite, data);
      if (unsaved != NULL)
        rewrite (kept->unsaved = sc_document_copy (unsaved), data);
    }
}

static void
outdate (gpointer name G_GNUC_UNUSED, gpointer kept, gpointer data G_GNUC_UNUSED)
{
  ((Kept *) kept)->is_outdated = TRUE;
}

void
sc_keeper_outdate (ScKeeper *self)
{
  g_hash_table_foreach (self->kept, outdate, NULL);
}

void
sc_keeper_retry (ScKeeper *self)
{
  g_hash_table_foreach (self->kept, send, self);
}

static void
add_if_unsaved (gpointer name, gpointer kept, gpointer names)
{
  if (((Kept *) kept)->unsaved != NULL)
    g_strv_builder_add (names, name);
}

GStrv
sc_keeper_list_unsaved (ScKeeper *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  g_hash_table_foreach (self->kept, add_if_unsaved, names);
  return g_strv_builder_end (names);
}

static void
free_kept (gpointer data)
{
  Kept *kept = data;

  g_clear_pointer (&kept->history, sc_history_free);
  g_clear_pointer (&kept->unsaved, sc_document_unref);
  g_clear_pointer (&kept->autosave, sc_autosave_unref);
  g_free (kept);
}

static void
sc_keeper_finalize (GObject *object)
{
  g_hash_table_unref (SC_KEEPER (object)->kept);
  g_free (SC_KEEPER (object)->folder);
  G_OBJECT_CLASS (sc_keeper_parent_class)->finalize (object);
}

static void
sc_keeper_class_init (ScKeeperClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sc_keeper_finalize;
  written_signal = g_signal_new ("written", SC_TYPE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sc_keeper_init (ScKeeper *self)
{
  self->kept = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_kept);
}

ScKeeper *
sc_keeper_new (const char *folder)
{
  ScKeeper *self = g_object_new (SC_TYPE_KEEPER, NULL);

  self->folder = g_strdup (folder);
  return self;
}
