#include "app/workspace/paging.h"

#include "app/count/counter.h"
#include "app/document/pages.h"
#include "app/formats/image/decode.h"
#include "app/workspace/side-task.h"

/* The session's data under this key is a Wish, while a part is loading. */
#define DATA_KEY "paging"

typedef struct
{
  ScImage *image; /* any of the file */
  int page, channel;
} Wish;

static Wish *
new_wish (ScImage *image, int page, int channel)
{
  return g_memdup2 (&(Wish){ sc_image_ref (image), page, channel }, sizeof (Wish));
}

static void
free_wish (gpointer wish)
{
  sc_image_unref (((Wish *) wish)->image);
  g_free (wish);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Wish, free_wish)

static gpointer
load_in_thread (gpointer session G_GNUC_UNUSED, gpointer data,
                GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  const Wish *wish = data;

  return sc_image_load_part (wish->image, wish->page, wish->channel, error);
}

static gboolean
show (ScSession *session, ScImage *image, GError **error)
{
  g_autoptr (ScDocument) document = sc_document_ref (sc_session_get_document (session));

  /* Examples that were only just drawn teach before their page goes. */
  if (document->search.must_learn && !sc_count_settle (&document, error))
    return FALSE;

  g_autoptr (ScDocument) turned = sc_pages_turn (document, image, error);
  if (turned != NULL)
    (image->channel != document->image->channel ? sc_session_edit : sc_session_amend) (session,
                                                                                       turned);
  return turned != NULL;
}

static void wish_for (ScSession *session, int page, int channel);

static void
on_loaded (GObject *object, GAsyncResult *result, gpointer data)
{
  ScSession *session = SC_SESSION (object);
  g_autoptr (ScImage) asked_of = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (ScImage) image = g_task_propagate_pointer (G_TASK (result), &error);
  gboolean is_open = sc_image_shares_file (asked_of, sc_session_get_document (session)->image);
  gboolean has_failed = is_open && (image == NULL || !show (session, image, &error));
  g_autoptr (Wish) wish = g_object_steal_data (object, DATA_KEY);

  if (has_failed)
    sc_session_edit_or_refuse (session, NULL, error);
  /* A page of one channel has no other to wait for. */
  else if (sc_image_shares_file (wish->image, sc_session_get_document (session)->image)
           && !(is_open && image->page == wish->page
                && sc_image_get_channels (image)->format.colors == 1))
    wish_for (session, wish->page, wish->channel);
}

static void
wish_for (ScSession *session, int page, int channel)
{
  static const ScSideTaskKind loading = { load_in_thread, free_wish,
                                          (GDestroyNotify) sc_image_unref };
  ScImage *image = sc_session_get_document (session)->image;
  gboolean is_loading = g_object_get_data (G_OBJECT (session), DATA_KEY) != NULL;

  if (!is_loading && page == image->page && channel == image->channel)
    return;
  g_object_set_data_full (G_OBJECT (session), DATA_KEY, new_wish (image, page, channel), free_wish);
  if (!is_loading)
    sc_side_task_start (&loading, session, new_wish (image, page, channel), NULL, on_loaded,
                        sc_image_ref (image));
}

void
sc_paging_get_wish (ScSession *session, int *page, int *channel)
{
  const ScImage *image = sc_session_get_document (session)->image;
  const Wish *wish = g_object_get_data (G_OBJECT (session), DATA_KEY);
  gboolean is_waiting = wish != NULL && sc_image_shares_file (wish->image, image);

  *page = is_waiting ? wish->page : image->page;
  *channel = is_waiting ? wish->channel : image->channel;
}

void
sc_paging_show_page (ScSession *session, int page)
{
  int unused, channel;

  sc_paging_get_wish (session, &unused, &channel);
  wish_for (session, page, channel);
}

void
sc_paging_show_channel (ScSession *session, int channel)
{
  int page, unused;

  sc_paging_get_wish (session, &page, &unused);
  wish_for (session, page, channel);
}
