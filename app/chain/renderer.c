#include "app/chain/renderer.h"

struct ScRenderer
{
  GThread *thread;
  GSource *notifier;

  GMutex lock;
  GCond wake, rendered;
  gboolean is_rendering;
  ScResult *result;
  ScViewSettings settings;
  gboolean copy_to_host;
  gboolean stale;
  gboolean closing;
  ScFrame *frame;
  GError *error;
  ScDevice *failed; /* the device of the result that `error` is about */

  /* The view thread's own. */
  ScDevice *followed; /* the device of the last result */
  ScDevice *device;   /* a sibling of it */
  ScView *view;
  gsize frame_size;
};

void
sc_frame_free (ScFrame *frame)
{
  sc_document_unref (frame->document);
  sc_buffer_unref (frame->pixels);
  g_bytes_unref (frame->host_pixels);
  g_free (frame);
}

static void
close_view (ScRenderer *renderer)
{
  g_clear_pointer (&renderer->view, sc_view_free);
  g_clear_pointer (&renderer->device, sc_device_unref);
  g_clear_pointer (&renderer->followed, sc_device_unref);
}

static GBytes *
host_pixels (ScBuffer *pixels, gboolean copy_to_host)
{
  if (sc_device_is_cpu (pixels->device))
    return g_bytes_new_with_free_func (pixels->data, pixels->size, (GDestroyNotify) sc_buffer_unref,
                                       sc_buffer_ref (pixels));

  void *copy = copy_to_host ? sc_buffer_download (pixels) : NULL;
  return copy != NULL ? g_bytes_new_take (copy, pixels->size) : NULL;
}

static gboolean
compose (ScRenderer *renderer, const ScResult *result, ScFrame *frame, gboolean copy_to_host,
         GError **error)
{
  ScDevice *device = sc_result_get_device (result);

  if (renderer->followed != device)
    {
      close_view (renderer);
      renderer->followed = sc_device_ref (device);
      renderer->device = sc_device_open_sibling (device, SC_PRIORITY_DISPLAY);
      renderer->view = sc_view_new (renderer->device);
    }

  frame->pixels = sc_view_compose (renderer->view, &result->scene, &frame->settings);
  if (!sc_device_failed (renderer->device))
    frame->host_pixels = host_pixels (frame->pixels, copy_to_host);
  if (!sc_device_finish (renderer->device, error))
    {
      close_view (renderer);
      return FALSE;
    }

  if (renderer->frame_size != frame->pixels->size)
    sc_device_trim (renderer->device);
  renderer->frame_size = frame->pixels->size;
  return TRUE;
}

/* Called and returns with the lock held. */
static void
render_latest (ScRenderer *renderer)
{
  g_autoptr (ScFrame) frame = g_new0 (ScFrame, 1);
  gboolean copy_to_host = renderer->copy_to_host;
  GError *error = NULL;

  ScResult *result = sc_result_ref (renderer->result);

  *frame = (ScFrame){ sc_document_ref (result->document), result->draft, result->cut_is_current,
                      result->cut_is_exact, renderer->settings };
  renderer->stale = FALSE;
  renderer->is_rendering = TRUE;

  g_mutex_unlock (&renderer->lock);
  gboolean composed = compose (renderer, result, frame, copy_to_host, &error);

  ScDevice *failed = composed ? NULL : sc_device_ref (sc_result_get_device (result));

  sc_result_unref (result);
  g_mutex_lock (&renderer->lock);

  g_clear_pointer (&renderer->frame, sc_frame_free);
  g_clear_error (&renderer->error);
  renderer->frame = composed ? g_steal_pointer (&frame) : NULL;
  renderer->error = error;
  g_clear_pointer (&renderer->failed, sc_device_unref);
  renderer->failed = failed;
  renderer->is_rendering = FALSE;
  g_cond_broadcast (&renderer->rendered);
  sc_notifier_wake (renderer->notifier);
}

static gboolean
has_work (const ScRenderer *renderer)
{
  const ScViewport *viewport = &renderer->settings.viewport;

  return renderer->stale && renderer->result != NULL && viewport->width > 0 && viewport->height > 0;
}

static gpointer
renderer_main (gpointer data)
{
  ScRenderer *renderer = data;

  g_mutex_lock (&renderer->lock);
  while (!renderer->closing)
    {
      if (has_work (renderer))
        render_latest (renderer);
      else
        g_cond_wait (&renderer->wake, &renderer->lock);
    }
  g_mutex_unlock (&renderer->lock);
  close_view (renderer);
  return NULL;
}

ScRenderer *
sc_renderer_new (ScNotifyFunc notify, gpointer data)
{
  ScRenderer *renderer = g_new0 (ScRenderer, 1);

  g_mutex_init (&renderer->lock);
  g_cond_init (&renderer->wake);
  g_cond_init (&renderer->rendered);
  renderer->notifier = sc_notifier_new (notify, data);
  renderer->thread = g_thread_new ("sc-view", renderer_main, renderer);
  return renderer;
}

static void
unlock_and_wake (ScRenderer *renderer)
{
  renderer->stale = TRUE;
  g_cond_signal (&renderer->wake);
  g_mutex_unlock (&renderer->lock);
}

void
sc_renderer_free (ScRenderer *renderer)
{
  g_mutex_lock (&renderer->lock);
  renderer->closing = TRUE;
  unlock_and_wake (renderer);
  g_thread_join (renderer->thread);

  sc_notifier_free (renderer->notifier);
  g_clear_pointer (&renderer->frame, sc_frame_free);
  g_clear_pointer (&renderer->result, sc_result_unref);
  g_clear_error (&renderer->error);
  g_clear_pointer (&renderer->failed, sc_device_unref);
  g_cond_clear (&renderer->wake);
  g_cond_clear (&renderer->rendered);
  g_mutex_clear (&renderer->lock);
  g_free (renderer);
}

void
sc_renderer_set_result (ScRenderer *renderer, ScResult *result)
{
  g_mutex_lock (&renderer->lock);
  ScResult *replaced = renderer->result;
  renderer->result = result != NULL ? sc_result_ref (result) : NULL;
  unlock_and_wake (renderer);
  g_clear_pointer (&replaced, sc_result_unref);
}

void
sc_renderer_wait (ScRenderer *renderer, gint64 most_us)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&renderer->lock);
  gint64 end = g_get_monotonic_time () + most_us;
  gboolean has_time = TRUE;

  while (has_time && (renderer->is_rendering || has_work (renderer)))
    has_time = g_cond_wait_until (&renderer->rendered, &renderer->lock, end);
}

void
sc_renderer_set_settings (ScRenderer *renderer, const ScViewSettings *settings)
{
  g_mutex_lock (&renderer->lock);
  renderer->settings = *settings;
  unlock_and_wake (renderer);
}

ScViewport
sc_renderer_get_viewport (ScRenderer *renderer)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&renderer->lock);

  return renderer->settings.viewport;
}

void
sc_renderer_set_copy_to_host (ScRenderer *renderer, gboolean copy_to_host)
{
  g_mutex_lock (&renderer->lock);
  renderer->copy_to_host = copy_to_host;
  unlock_and_wake (renderer);
}

ScFrame *
sc_renderer_take_frame (ScRenderer *renderer)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&renderer->lock);

  return g_steal_pointer (&renderer->frame);
}

GError *
sc_renderer_take_error (ScRenderer *renderer, ScDevice **device)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&renderer->lock);

  *device = g_steal_pointer (&renderer->failed);
  return g_steal_pointer (&renderer->error);
}
