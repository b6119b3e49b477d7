#include "app/model/embedder.h"

#include <unistd.h>

#include "app/formats/image/profile.h"

#define POLL_US (20 * G_TIME_SPAN_MILLISECOND)
/* On the CPU the brush and the sliders come first. */
#define NICENESS 5

typedef struct
{
  guint serial; /* 0 for none */
  ScImage *image;
  guint planes_serial;
  ScEncodingOrder waiting; /* until the thread takes it */
  ScDevice *device;        /* for an order that has no planes yet */
  ScInsight insight;
  GError *error;
} Request;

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

  guint last_serial;
  Request now, ahead;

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

static void
clear_request (Request *request)
{
  g_clear_pointer (&request->image, sc_image_unref);
  g_clear_pointer (&request->device, sc_device_unref);
  clear_order (&request->waiting);
  sc_insight_clear (&request->insight);
  g_clear_error (&request->error);
  request->serial = request->planes_serial = 0;
}

/* These three are called with the lock held. */
static void
forget_requests (ScEmbedder *embedder)
{
  clear_request (&embedder->now);
  clear_request (&embedder->ahead);
  g_cond_broadcast (&embedder->changed);
}

static Request *
find_served (ScEmbedder *embedder)
{
  return embedder->now.serial == embedder->working_on     ? &embedder->now
         : embedder->ahead.serial == embedder->working_on ? &embedder->ahead
                                                          : NULL;
}

static Request *
find_waiting (ScEmbedder *embedder)
{
  return embedder->now.waiting.image != NULL     ? &embedder->now
         : embedder->ahead.waiting.image != NULL ? &embedder->ahead
                                                 : NULL;
}

static gboolean
is_still_wanted (double fraction G_GNUC_UNUSED, gpointer data)
{
  ScEmbedder *embedder = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);

  return find_served (embedder) != NULL;
}

static gboolean
unpack (ScEncodingOrder *order, ScDevice *beside, GError **error)
{
  const ScImage *image = order->image;
  g_autoptr (ScDevice) device = sc_device_open_sibling (beside, SC_PRIORITY_NORMAL);
  g_autoptr (GBytes) lattice = sc_profile_lattice (image->profile, SC_PROFILE_TO_SRGB);

  order->planes = sc_pixels_unpack (device, image->width, image->height, &image->format,
                                    g_bytes_get_data (image->samples, NULL), &order->alpha);
  if (lattice != NULL)
    order->to_display = sc_buffer_new_from_host (
        device, SC_LATTICE_NODES, 1, 1, SC_ELEMENT (ScColor), g_bytes_get_data (lattice, NULL));
  return sc_device_finish (device, error);
}

/* Called and returns with the lock held. */
static void
serve (ScEmbedder *embedder, Request *request)
{
  ScEncodingOrder order = request->waiting;
  g_autoptr (ScDevice) device = g_steal_pointer (&request->device);
  g_autofree char *folder = g_strdup (embedder->folder);
  gboolean model_is_new = embedder->model_is_new;

  g_autoptr (GError) error = NULL;
  g_auto (ScInsight) insight = { 0 };

  request->waiting = (ScEncodingOrder){ 0 };
  embedder->model_is_new = FALSE;
  embedder->working_on = request->serial;
  g_mutex_unlock (&embedder->lock);

  if (model_is_new)
    sc_encoding_clear (&embedder->encoding);
  if (order.planes != NULL || unpack (&order, device, &error))
    sc_encoding_run (&embedder->encoding, folder, &order, &(ScWatch){ is_still_wanted, embedder },
                     &insight, &error);
  clear_order (&order);

  g_mutex_lock (&embedder->lock);
  request = find_served (embedder);
  if (request == NULL)
    return;
  request->insight =
      (ScInsight){ g_steal_pointer (&insight.adviser), g_steal_pointer (&insight.embedding) };
  request->error = g_steal_pointer (&error);
  g_cond_broadcast (&embedder->changed);
  if (request != &embedder->now || embedder->done == NULL)
    return;
  g_mutex_unlock (&embedder->lock);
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
      if (find_waiting (embedder) != NULL)
        serve (embedder, find_waiting (embedder));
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
  forget_requests (embedder);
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
  forget_requests (embedder);
}

/* With the lock held. */
static void
place (ScEmbedder *embedder, Request *request, ScEncodingOrder order)
{
  request->serial = ++embedder->last_serial;
  request->image = sc_image_ref (order.image);
  request->waiting = order;
  if (embedder->thread == NULL)
    embedder->thread = g_thread_new ("sc-encoder", embedder_main, embedder);
  g_cond_broadcast (&embedder->changed);
}

void
sc_embedder_request (ScEmbedder *embedder, ScImage *image, ScBuffer *planes, ScBuffer *alpha,
                     ScBuffer *to_display)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);
  Request *now = &embedder->now;

  if (now->image == image && now->planes_serial == planes->serial)
    return;

  if (embedder->ahead.image == image && embedder->ahead.error == NULL
      && sc_device_is_cpu (planes->device))
    {
      clear_request (now);
      *now = embedder->ahead;
      embedder->ahead = (Request){ 0 };
    }
  else
    {
      /* On a new device only a finished embedding is kept. */
      ScSamEmbedding *known =
          now->image == image ? g_steal_pointer (&now->insight.embedding) : NULL;

      forget_requests (embedder);
      place (embedder, now,
             (ScEncodingOrder){ sc_image_ref (image), sc_buffer_ref (planes), sc_buffer_ref (alpha),
                                sc_buffer_ref (to_display), known });
    }
  now->planes_serial = planes->serial;
}

void
sc_embedder_prepare (ScEmbedder *embedder, ScImage *image, ScDevice *device)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);

  if (embedder->ahead.image == image || embedder->now.image == image)
    return;
  clear_request (&embedder->ahead);
  embedder->ahead.device = sc_device_ref (device);
  place (embedder, &embedder->ahead, (ScEncodingOrder){ sc_image_ref (image) });
}

gboolean
sc_embedder_wait (ScEmbedder *embedder, const ScWatch *watch)
{
  gboolean is_working = TRUE;

  while (is_working && sc_watch_proceed (watch, -1))
    {
      G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);

      is_working = embedder->now.image != NULL && embedder->now.insight.embedding == NULL
                   && embedder->now.error == NULL;
      if (is_working)
        g_cond_wait_until (&embedder->changed, &embedder->lock, g_get_monotonic_time () + POLL_US);
    }
  return !is_working;
}

gboolean
sc_embedder_peek (ScEmbedder *embedder, const ScImage *image, ScInsight *insight, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&embedder->lock);

  if (embedder->now.image == image && embedder->now.error != NULL)
    g_propagate_error (error, g_error_copy (embedder->now.error));
  if (embedder->now.image != image || embedder->now.insight.embedding == NULL)
    return FALSE;
  *insight = (ScInsight){ sc_shared_adviser_ref (embedder->now.insight.adviser),
                          sc_sam_embedding_ref (embedder->now.insight.embedding) };
  return TRUE;
}
