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

typedef struct
{
  Wish *wish;
  ScDocument *document; /* as it was when the loading began */
} Order;

typedef struct
{
  ScImage *image;
  ScDocument *document, *taught; /* the order's, and that with its examples learned */
} Loaded;

static void
free_order (gpointer data)
{
  g_autofree Order *order = data;

  free_wish (order->wish);
  sc_document_unref (order->document);
}

static void
free_loaded (gpointer data)
{
  g_autofree Loaded *loaded = data;

  g_clear_pointer (&loaded->image, sc_image_unref);
  sc_document_unref (loaded->document);
  sc_document_unref (loaded->taught);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Loaded, free_loaded)

/* Examples that were only just drawn teach before their page goes. */
static gboolean
teach (ScDocument **document, GError **error)
{
  return !(*document)->search.must_learn || sc_count_settle (document, error);
}

static gpointer
load_in_thread (gpointer session G_GNUC_UNUSED, gpointer data,
                GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  const Order *order = data;
  const Wish *wish = order->wish;
  g_autoptr (Loaded) loaded = g_new (Loaded, 1);

  *loaded = (Loaded){ sc_image_load_part (wish->image, wish->page, wish->channel, error),
                      sc_document_ref (order->document), sc_document_ref (order->document) };
  return loaded->image != NULL && teach (&loaded->taught, error) ? g_steal_pointer (&loaded) : NULL;
}

static gboolean
show (ScSession *session, const Loaded *loaded, GError **error)
{
  ScImage *image = loaded->image;
  ScDocument *newest = sc_session_get_document (session);
  g_autoptr (ScDocument) document =
      sc_document_ref (newest == loaded->document ? loaded->taught : newest);

  if (!teach (&document, error))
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
  g_autoptr (Loaded) loaded = g_task_propagate_pointer (G_TASK (result), &error);
  gboolean is_open = sc_image_shares_file (asked_of, sc_session_get_document (session)->image);
  gboolean has_failed = is_open && (loaded == NULL || !show (session, loaded, &error));
  g_autoptr (Wish) wish = g_object_steal_data (object, DATA_KEY);

  if (has_failed)
    sc_session_edit_or_refuse (session, NULL, error);
  /* A page of one channel has no other to wait for. */
  else if (sc_image_shares_file (wish->image, sc_session_get_document (session)->image)
           && !(is_open && loaded->image->page == wish->page
                && sc_image_get_channels (loaded->image)->format.colors == 1))
    wish_for (session, wish->page, wish->channel);
}

static void
wish_for (ScSession *session, int page, int channel)
{
  static const ScSideTaskKind loading = { load_in_thread, free_order, free_loaded };
  ScDocument *document = sc_session_get_document (session);
  ScImage *image = document->image;
  gboolean is_loading = g_object_get_data (G_OBJECT (session), DATA_KEY) != NULL;

  if (!is_loading && page == image->page && channel == image->channel)
    return;
  g_object_set_data_full (G_OBJECT (session), DATA_KEY, new_wish (image, page, channel), free_wish);
  if (is_loading)
    return;

  Order order = { new_wish (image, page, channel), sc_document_ref (document) };

  sc_side_task_start (&loading, session, g_memdup2 (&order, sizeof order), NULL, on_loaded,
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
