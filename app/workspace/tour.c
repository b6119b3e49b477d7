#include "config.h"

#include "app/workspace/tour.h"

#include <glib/gi18n-lib.h>

#include "app/document/classes.h"
#include "app/error.h"
#include "app/folder/shelf.h"
#include "app/workspace/keeper.h"
#include "app/workspace/store.h"

#define SAVE_MS 1000

typedef struct
{
  ScCatalogEntry *entry; /* NULL for none */
  ScDocument *document;  /* one of these two */
  GError *error;
  guint era;
} Load;

struct _ScTour
{
  GObject parent_instance;

  ScCatalog *catalog;
  ScKeeper *keeper;
  ScSession *session; /* NULL before the beginning and after the end */
  guint save_timer;
  gboolean save_failed;

  ScCatalogEntry *open, *wanted;
  int direction;
  gboolean is_stepping;

  gboolean is_loading; /* one at a time, which bounds the memory */
  guint era;           /* ends when what was loaded no longer holds */
  Load ready;
};

G_DEFINE_FINAL_TYPE (ScTour, sc_tour, G_TYPE_OBJECT)

enum
{
  MOVED,
  NOTICE,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
give_notice (ScTour *self, const char *text)
{
  g_signal_emit (self, signals[NOTICE], 0, text);
}

static const char *
get_folder (ScTour *self)
{
  return sc_catalog_get_folder (self->catalog);
}

/* Work that cannot be used does not bar the image. The shelf keeps it. */
static void
load (const char *folder, Load *order)
{
  g_autofree char *path = g_build_filename (folder, order->entry->name, NULL);
  g_autoptr (GError) problem = NULL;

  sc_store_flush ();

  g_autoptr (ScWork) work = sc_shelf_load (folder, order->entry->name, NULL, &problem);
  if (work == NULL)
    work = sc_work_open (path, &(ScOpenOptions){ .load.checksum = TRUE }, &order->error);
  if (work != NULL && work->is_new)
    work->document->params.value[SC_PARAM_METHOD] = SC_WINDOW_DENOISER;
  if (work != NULL && problem != NULL)
    sc_image_add_note (work->document->image,
                       _ ("Its earlier labels are kept, but cannot be used: %s"), problem->message);
  order->document = work != NULL ? sc_document_ref (work->document) : NULL;
}

static void
clear_load (Load *load)
{
  g_clear_pointer (&load->document, sc_document_unref);
  g_clear_error (&load->error);
  load->entry = NULL;
}

static void
forget_loads (ScTour *self)
{
  self->era++;
  clear_load (&self->ready);
}

static void
put_classes_first (ScDocument *document, gconstpointer self)
{
  sc_classes_put_first (document, sc_catalog_get_classes (((const ScTour *) self)->catalog));
}

/* New objects are cut as in the last image. */
static void
carry_over (ScDocument *document, gconstpointer data)
{
  const ScTour *self = data;
  const ScDocument *last = self->open != NULL ? sc_session_get_document (self->session) : NULL;

  put_classes_first (document, self);
  for (ScParam param = SC_FIRST_OBJECT_PARAM; last != NULL && sc_param_is_per_object (param);
       param++)
    document->params.value[param] = last->params.value[param];
  if (last == NULL)
    document->params.value[SC_PARAM_GUIDE] =
        sc_session_has_model (self->session) ? SC_GUIDE_SAM : SC_GUIDE_COLORS;
}

static void
leave (ScTour *self)
{
  g_clear_handle_id (&self->save_timer, g_source_remove);
  if (self->open != NULL)
    sc_keeper_leave (self->keeper, self->open->name, sc_session_get_history (self->session));
}

static void
arrive (ScTour *self)
{
  ScCatalogEntry *entry = g_steal_pointer (&self->wanted);

  if (self->ready.error != NULL)
    {
      give_notice (self, self->ready.error->message);
      self->wanted =
          self->is_stepping ? sc_catalog_step (self->catalog, entry, self->direction) : NULL;
    }
  else
    {
      leave (self);

      g_autoptr (ScHistory) kept =
          sc_keeper_enter (self->keeper, entry->name, self->ready.document);
      ScHistory *history = sc_history_rewrite (kept, carry_over, self);

      self->open = entry;
      sc_session_resume (self->session, history);
    }
  clear_load (&self->ready);
  g_signal_emit (self, signals[MOVED], 0);
}

/* A GPU encodes an image within a frame, so only the CPU works ahead. */
static void
prepare_embedding (ScTour *self)
{
  const ScResult *result = sc_session_get_result (self->session);

  if (self->ready.document != NULL && result != NULL
      && sc_device_is_cpu (sc_result_get_device (result)) && sc_session_has_model (self->session)
      && result->document->params.value[SC_PARAM_GUIDE] == SC_GUIDE_SAM)
    sc_embedder_prepare (sc_runner_get_embedder (sc_session_get_runner (self->session)),
                         self->ready.document->image, sc_result_get_device (result));
}

static void
load_in_thread (GTask *task, gpointer self, gpointer order, GCancellable *cancellable G_GNUC_UNUSED)
{
  load (get_folder (self), order);
  g_task_return_boolean (task, TRUE);
}

static void advance (ScTour *self);

static void
on_loaded (GObject *source, GAsyncResult *result G_GNUC_UNUSED, gpointer data)
{
  ScTour *self = SC_TOUR (source);
  g_autofree Load *loaded = data;

  self->is_loading = FALSE;
  if (loaded->era == self->era)
    self->ready = *loaded;
  else
    clear_load (loaded);
  if (self->session != NULL)
    advance (self);
}

static void
advance (ScTour *self)
{
  if (self->wanted != NULL && self->ready.entry == self->wanted)
    arrive (self);

  ScCatalogEntry *next = self->wanted != NULL
                             ? self->wanted
                             : sc_catalog_step (self->catalog, self->open, self->direction);
  if (self->is_loading || next == NULL || next == self->ready.entry)
    {
      prepare_embedding (self);
      return;
    }

  Load *order = g_memdup2 (&(Load){ next, .era = self->era }, sizeof *order);
  g_autoptr (GTask) task = g_task_new (self, NULL, on_loaded, order);

  clear_load (&self->ready);
  self->is_loading = TRUE;
  g_task_set_task_data (task, order, NULL);
  g_task_run_in_thread (task, load_in_thread);
}

static void
want (ScTour *self, ScCatalogEntry *entry, gboolean is_step)
{
  self->wanted = entry != self->open ? entry : NULL;
  self->is_stepping = is_step;
  advance (self);
  g_signal_emit (self, signals[MOVED], 0);
}

gboolean
sc_tour_step (ScTour *self, int steps)
{
  ScCatalogEntry *next = sc_catalog_step (self->catalog, sc_tour_get_wanted (self), steps);

  if (next == NULL)
    return FALSE;
  self->direction = steps > 0 ? 1 : -1;
  want (self, next, TRUE);
  return TRUE;
}

void
sc_tour_go (ScTour *self, ScCatalogEntry *entry)
{
  self->direction = 1;
  want (self, entry, FALSE);
}

static void
load_again (ScTour *self)
{
  forget_loads (self);
  if (self->wanted == NULL)
    {
      self->wanted = self->open;
      self->is_stepping = FALSE;
    }
  advance (self);
}

static void
on_touched (ScTour *self, const ScCatalogEntry *entry)
{
  if (entry == self->open)
    load_again (self);
  else if (entry == self->ready.entry || self->is_loading)
    {
      forget_loads (self);
      advance (self);
    }
}

void
sc_tour_reload (ScTour *self)
{
  if (self->session == NULL)
    return;
  sc_catalog_reload (self->catalog);
  sc_keeper_outdate (self->keeper);
  load_again (self);
}

static void
save (gpointer data)
{
  ScTour *self = data;

  g_clear_handle_id (&self->save_timer, g_source_remove);
  sc_keeper_save (self->keeper, self->open->name, sc_session_get_document (self->session));
}

static void
on_status_changed (ScTour *self)
{
  if (self->save_timer == 0)
    self->save_timer = g_timeout_add_once (SAVE_MS, save, self);
  prepare_embedding (self);
}

static void
on_document_changed (ScTour *self)
{
  if (sc_catalog_update (self->catalog, self->open, sc_session_get_document (self->session)))
    sc_session_rewrite (self->session, put_classes_first, self);
}

static void
on_written (ScTour *self, const char *failure)
{
  g_autofree char *text =
      g_strdup_printf (_ ("Autosave failed: %s"), failure != NULL ? failure : "");

  if (failure != NULL && !self->save_failed)
    give_notice (self, text);
  self->save_failed = failure != NULL;
  g_debug ("autosave failed=%d", self->save_failed);
}

typedef struct
{
  ScTour *tour;
  const char *from, *to; /* interned */
} Renaming;

static void
rename_in_document (ScDocument *document, gconstpointer data)
{
  const Renaming *renaming = data;

  sc_classes_rename (document, renaming->from, renaming->to);
}

static gboolean
rename_on_disk (gconstpointer data, GError **error)
{
  const Renaming *renaming = data;

  return sc_shelf_rename_class (get_folder (renaming->tour), renaming->from, renaming->to, error);
}

static void
on_renamed (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autofree Renaming *renaming = data;
  g_autoptr (ScTour) self = renaming->tour;
  g_autoptr (GError) error = NULL;

  if (!sc_store_finish (result, &error))
    give_notice (self, error->message);
  if (self->session != NULL)
    sc_catalog_rescan (self->catalog);
}

void
sc_tour_rename_class (ScTour *self, const char *from, const char *to)
{
  Renaming renaming = { g_object_ref (self), g_intern_string (from), g_intern_string (to) };

  save (self);
  sc_store_run_async (rename_on_disk, g_memdup2 (&renaming, sizeof renaming), on_renamed);
  sc_catalog_rename_class (self->catalog, renaming.from, renaming.to);
  sc_keeper_rewrite (self->keeper, rename_in_document, &renaming);
  sc_session_rewrite (self->session, rename_in_document, &renaming);
  forget_loads (self);
  advance (self);
}

static gboolean
write_nothing (gconstpointer data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  return TRUE;
}

static void
on_all_written (GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_auto (GStrv) names = sc_keeper_list_unsaved (SC_TOUR (g_task_get_source_object (task))->keeper);
  g_autofree char *list = g_strjoinv (", ", names), *shown = g_filename_display_name (list);

  if (*names == NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_new_error (task, SC_ERROR, SC_ERROR_FAILED,
                             _ ("The work on these images could not be saved: %s"), shown);
}

void
sc_tour_save_async (ScTour *self, GAsyncReadyCallback callback, gpointer data)
{
  save (self);
  sc_keeper_retry (self->keeper);
  sc_store_run_async (write_nothing, g_task_new (self, NULL, callback, data), on_all_written);
}

gboolean
sc_tour_save_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

ScCatalog *
sc_tour_get_catalog (ScTour *self)
{
  return self->catalog;
}

const ScCatalogEntry *
sc_tour_get_open (ScTour *self)
{
  return self->open;
}

const ScCatalogEntry *
sc_tour_get_wanted (ScTour *self)
{
  return self->wanted != NULL ? self->wanted : self->open;
}

gboolean
sc_tour_is_ready (ScTour *self)
{
  return self->wanted == NULL && !self->is_loading;
}

static ScCatalogEntry *
find_start (ScCatalog *catalog, const char *name)
{
  g_auto (GStrv) worked = name == NULL ? sc_shelf_list (sc_catalog_get_folder (catalog)) : NULL;
  const char *start = name != NULL ? name
                                   : sc_shelf_find_latest (sc_catalog_get_folder (catalog),
                                                           (const char *const *) worked);
  ScCatalogEntry *entry = start != NULL ? sc_catalog_find (catalog, start) : NULL;

  return entry != NULL ? entry : sc_catalog_get_shown (catalog)->pdata[0];
}

static ScTour *
open_tour (const char *folder, const char *name, GError **error)
{
  g_autoptr (ScTour) self = g_object_new (SC_TYPE_TOUR, NULL);

  self->catalog = sc_catalog_open (folder, error);
  if (self->catalog == NULL)
    return NULL;
  self->keeper = sc_keeper_new (folder);

  const GPtrArray *all = sc_catalog_get_shown (self->catalog);
  guint start = find_start (self->catalog, name)->place, tries = name != NULL ? 1 : all->len;
  for (guint i = 0; i < tries && self->ready.document == NULL; i++)
    {
      clear_load (&self->ready);
      self->ready.entry = self->wanted = all->pdata[(start + i) % all->len];
      load (folder, &self->ready);
    }
  if (self->ready.document != NULL)
    return g_steal_pointer (&self);
  g_propagate_error (error, g_steal_pointer (&self->ready.error));
  return NULL;
}

static void
open_in_thread (GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                GCancellable *cancellable G_GNUC_UNUSED)
{
  char **folder_and_name = data;
  GError *error = NULL;
  ScTour *tour = open_tour (folder_and_name[0], folder_and_name[1], &error);

  if (tour != NULL)
    g_task_return_pointer (task, tour, g_object_unref);
  else
    g_task_return_error (task, error);
}

void
sc_tour_open_async (const char *folder, const char *name, GCancellable *cancellable,
                    GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);

  g_task_set_task_data (task, g_strdupv ((char *[]){ (char *) folder, (char *) name, NULL }),
                        (GDestroyNotify) g_strfreev);
  g_task_run_in_thread (task, open_in_thread);
}

ScTour *
sc_tour_open_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
sc_tour_begin (ScTour *self, ScSession *session)
{
  self->session = session;
  g_signal_connect_object (session, "document-changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->keeper, "written", G_CALLBACK (on_written), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->catalog, "notice", G_CALLBACK (give_notice), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->catalog, "touched", G_CALLBACK (on_touched), self,
                           G_CONNECT_SWAPPED);
  sc_catalog_start (self->catalog);
  advance (self);
}

void
sc_tour_end (ScTour *self)
{
  leave (self);
  forget_loads (self);
  g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->session), self);
  sc_catalog_close (self->catalog);
}

static void
sc_tour_finalize (GObject *object)
{
  ScTour *self = SC_TOUR (object);

  clear_load (&self->ready);
  g_clear_object (&self->keeper);
  g_clear_object (&self->catalog);
  G_OBJECT_CLASS (sc_tour_parent_class)->finalize (object);
}

static void
sc_tour_class_init (ScTourClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sc_tour_finalize;
  signals[MOVED] =
      g_signal_new ("moved", SC_TYPE_TOUR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[NOTICE] = g_signal_new ("notice", SC_TYPE_TOUR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sc_tour_init (ScTour *self)
{
  self->direction = 1;
}
