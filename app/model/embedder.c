#include "app/model/embedder.h"

#include <unistd.h>

#define POLL_US (20 * G_TIME_SPAN_MILLISECOND)
/* On the CPU the brush and the sliders come first. */
#define NICENESS 5

struct ScEmbedder
{
  void (*done) (gpointer data);
  gpointer data;
  GThread *thread; /* NULL until the first request */

  GMutex lock;
  GCond changed;
  char *folder;
  gboolean model_is_new;
  gboolean closing;

  /* Of the last request. */
  guint serial;
  ScImage *image;
  guint planes_serial;
  ScEncodingOrder waiting; /* until the thread takes it */
  ScInsight insight;
  GError *error;

  /* The thread's own. */
  ScEncoding encoding;
  guint working_on;
};

static void
clear_order (ScEncodingOrder *order)
{
  g_clear_pointer (&order->image, sc_image_unref);
  sc_buffer_take (&order->planes, NULL);
  sc_buffer_take (&order->alpha, NULL);
  sc_buffer_take (&order->to_display, NULL);
  g_clear_pointer (&order->embedding, sc_sam_embedding_unref);
}

/* With the lock held. */
static void
forget_request (ScEmbedder *embedder)
{
  embedder->serial++;
  g_clear_pointer (&embedder->image, sc_image_unref);
  clear_order (&embedder->waiting);
  sc_insight_clear (&embedder->insight);
  g_clear_error (&embedder->error);
  g_cond_broadcast (&embedder->changed);
}

static gboolean
is_still_wanted (double fraction G_GNUC_UNUSED, gpointer data)
{
  ScEmbedder *embedder = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);

  return embedder->working_on == embedder->serial;
}

/* Called and returns with the lock held. */
static void
serve (ScEmbedder *embedder)
{
  ScEncodingOrder order = embedder->waiting;
  g_autofree char *folder = g_strdup (embedder->folder);
  gboolean model_is_new = embedder->model_is_new;
  g_autoptr (GError) error = NULL;
  g_auto (ScInsight) insight = { 0 };

  embedder->waiting = (ScEncodingOrder){ 0 };
  embedder->model_is_new = FALSE;
  embedder->working_on = embedder->serial;
  g_mutex_unlock (&embedder->lock);

  if (model_is_new)
    sc_encoding_clear (&embedder->encoding);
  sc_encoding_run (&embedder->encoding, folder, &order, &(ScWatch){ is_still_wanted, embedder },
                   &insight, &error);
  clear_order (&order);

  g_mutex_lock (&embedder->lock);
  if (embedder->working_on != embedder->serial)
    return;
  embedder->insight =
      (ScInsight){ g_steal_pointer (&insight.adviser), g_steal_pointer (&insight.embedding) };
  embedder->error = g_steal_pointer (&error);
  g_cond_broadcast (&embedder->changed);
  g_mutex_unlock (&embedder->lock);
  if (embedder->done != NULL)
    embedder->done (embedder->data);
  g_mutex_lock (&embedder->lock);
}

static gpointer
embedder_main (gpointer data)
{
  ScEmbedder *embedder = data;

  /* On Linux this concerns only this thread, and those that it starts. */
  if (nice (NICENESS) < 0)
    g_debug ("The encoder keeps its priority");

  g_mutex_lock (&embedder->lock);
  while (!embedder->closing)
    {
      if (embedder->waiting.image != NULL)
        serve (embedder);
      else
        g_cond_wait (&embedder->changed, &embedder->lock);
    }
  g_mutex_unlock (&embedder->lock);
  sc_encoding_clear (&embedder->encoding);
  return NULL;
}

ScEmbedder *
sc_embedder_new (void (*done) (gpointer data), gpointer data)
{
  ScEmbedder *embedder = g_new0 (ScEmbedder, 1);

  g_mutex_init (&embedder->lock);
  g_cond_init (&embedder->changed);
  embedder->done = done;
  embedder->data = data;
  return embedder;
}

void
sc_embedder_free (ScEmbedder *embedder)
{
  g_mutex_lock (&embedder->lock);
  embedder->closing = TRUE;
  forget_request (embedder);
  g_mutex_unlock (&embedder->lock);
  g_clear_pointer (&embedder->thread, g_thread_join);

  g_free (embedder->folder);
  g_cond_clear (&embedder->changed);
  g_mutex_clear (&embedder->lock);
  g_free (embedder);
}

void
sc_embedder_set_model (ScEmbedder *embedder, const char *folder)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);

  g_free (embedder->folder);
  embedder->folder = g_strdup (folder);
  embedder->model_is_new = TRUE;
  forget_request (embedder);
}

void
sc_embedder_request (ScEmbedder *embedder, ScImage *image, ScBuffer *planes, ScBuffer *alpha,
                     ScBuffer *to_display)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);

  if (embedder->image == image && embedder->planes_serial == planes->serial)
    return;

  /* On a new device only a finished embedding is kept. */
  ScSamEmbedding *known =
      embedder->image == image ? g_steal_pointer (&embedder->insight.embedding) : NULL;
  forget_request (embedder);
  embedder->image = sc_image_ref (image);
  embedder->planes_serial = planes->serial;
  embedder->waiting = (ScEncodingOrder){ sc_image_ref (image), sc_buffer_ref (planes),
                                         sc_buffer_ref (alpha), sc_buffer_ref (to_display), known };
  if (embedder->thread == NULL)
    embedder->thread = g_thread_new ("sc-encoder", embedder_main, embedder);
}

gboolean
sc_embedder_wait (ScEmbedder *embedder, const ScWatch *watch)
{
  gboolean is_working = TRUE;

  while (is_working && sc_watch_proceed (watch, -1))
    {
      G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);

      is_working =
          embedder->image != NULL && embedder->insight.embedding == NULL && embedder->error == NULL;
      if (is_working)
        g_cond_wait_until (&embedder->changed, &embedder->lock, g_get_monotonic_time () + POLL_US);
    }
  return !is_working;
}

gboolean
sc_embedder_peek (ScEmbedder *embedder, const ScImage *image, ScInsight *insight, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);

  if (embedder->image == image && embedder->error != NULL)
    g_propagate_error (error, g_error_copy (embedder->error));
  if (embedder->image != image || embedder->insight.embedding == NULL)
    return FALSE;
  *insight = (ScInsight){ sc_shared_adviser_ref (embedder->insight.adviser),
                          sc_sam_embedding_ref (embedder->insight.embedding) };
  return TRUE;
}
