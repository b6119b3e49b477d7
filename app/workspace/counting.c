#include "app/workspace/counting.h"

#include "app/count/counter.h"
#include "app/document/search.h"
#include "app/workspace/side-task.h"

#define DATA_KEY "counting"

typedef struct
{
  ScCounter *counter;
  gboolean is_running;
  guint failed_revision;
} Counting;

typedef struct
{
  ScCounter *counter; /* the session's, which the task holds */
  ScDocument *document;
  ScDab dab;
} Request;

static Counting *
get_counting (ScSession *session)
{
  return g_object_get_data (G_OBJECT (session), DATA_KEY);
}

static Request *
new_request (ScSession *session, ScDab dab)
{
  Request request = { get_counting (session)->counter,
                      sc_document_ref (sc_session_get_document (session)), dab };

  return g_memdup2 (&request, sizeof request);
}

static void
free_request (gpointer request)
{
  sc_document_unref (((Request *) request)->document);
  g_free (request);
}

static gpointer
find_in_thread (gpointer session G_GNUC_UNUSED, gpointer data,
                GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  const Request *request = data;

  return sc_counter_find (request->counter, request->document, error);
}

static void count_if_due (ScSession *session);

/* Finds for a slider that has moved on are still worth showing. */
static void
on_found (GObject *object, GAsyncResult *result, gpointer revision)
{
  ScSession *session = SC_SESSION (object);
  const ScDocument *document = sc_session_get_document (session);
  g_autoptr (GError) error = NULL;
  g_autoptr (ScFinds) finds = g_task_propagate_pointer (G_TASK (result), &error);

  if (finds == NULL)
    get_counting (session)->failed_revision = GPOINTER_TO_UINT (revision);
  else if (sc_finds_suit (finds, document) && sc_search_is_due (document)
           && !sc_session_is_drawing (session))
    {
      g_autoptr (ScDocument) counted = sc_document_copy (document);

      sc_finds_adopt (finds, counted, &error);
      sc_session_amend (session, counted);
      g_debug ("count objects=%u due=%d", counted->objects->len, sc_search_is_due (counted));
    }
  if (error != NULL)
    sc_session_edit_or_refuse (session, NULL, error);
  get_counting (session)->is_running = FALSE;
  count_if_due (session);
}

static void
count_if_due (ScSession *session)
{
  static const ScSideTaskKind finding = { find_in_thread, free_request,
                                          (GDestroyNotify) sc_finds_free };
  const ScDocument *document = sc_session_get_document (session);
  Counting *counting = get_counting (session);

  if (counting->is_running || sc_session_is_drawing (session) || !sc_search_is_due (document)
      || document->revision == counting->failed_revision)
    return;
  counting->is_running = TRUE;
  sc_side_task_start (&finding, session, new_request (session, (ScDab){ 0 }), NULL, on_found,
                      GUINT_TO_POINTER (document->revision));
}

static void
free_counting (gpointer counting)
{
  sc_counter_free (((Counting *) counting)->counter);
  g_free (counting);
}

void
sc_counting_follow (ScSession *session)
{
  g_object_set_data_full (G_OBJECT (session), DATA_KEY,
                          g_memdup2 (&(Counting){ sc_counter_new () }, sizeof (Counting)),
                          free_counting);
  g_signal_connect (session, "document-changed", G_CALLBACK (count_if_due), NULL);
}

static gpointer
find_at_in_thread (gpointer session G_GNUC_UNUSED, gpointer data,
                   GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  const Request *request = data;

  return sc_counter_find_at (request->counter, request->document, request->dab.x, request->dab.y,
                             error);
}

static void
on_found_at (GObject *object, GAsyncResult *result, gpointer data)
{
  ScSession *session = SC_SESSION (object);
  g_autoptr (ScImage) image = data;
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));
  g_autoptr (GError) error = NULL;
  g_autoptr (ScRegion) mask = g_task_propagate_pointer (G_TASK (result), &error);

  if (edited->image != image)
    return;

  /* A double click asks twice. */
  for (guint i = 0; mask != NULL && i < edited->objects->len; i++)
    if (sc_region_equal (mask, sc_document_object_at (edited, i)->prompts->mask))
      return;
  if (mask != NULL)
    sc_search_add_object (edited, 0, mask, &error);
  sc_session_edit_or_refuse (session, edited, error);
}

void
sc_counting_add_at (ScSession *session, ScDab dab)
{
  static const ScSideTaskKind finding = { find_at_in_thread, free_request,
                                          (GDestroyNotify) sc_region_unref };
  const ScDocument *document = sc_session_get_document (session);

  if (document->search.lesson.radius > 0)
    {
      sc_side_task_start (&finding, session, new_request (session, dab), NULL, on_found_at,
                          sc_image_ref (document->image));
      return;
    }
  sc_session_select (session, 0);
  sc_session_add_dab (session, SC_SEED_OBJECT, dab);
}

void
sc_counting_keep_finds (ScSession *session)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (session));

  sc_search_keep_finds (edited);
  sc_session_edit (session, edited);
}
