#include "app/model/shared-adviser.h"

struct ScSharedAdviser
{
  GMutex lock;
  ScDevice *device;
  ScSamAdviser *adviser;
};

ScSharedAdviser *
sc_shared_adviser_new (const ScDevice *beside, ScSamWeights *weights)
{
  ScSharedAdviser *shared = g_atomic_rc_box_new0 (ScSharedAdviser);

  g_mutex_init (&shared->lock);
  shared->device = sc_device_new (&beside->info, SC_PRIORITY_DISPLAY);
  shared->adviser = sc_sam_adviser_new (shared->device, weights);
  return shared;
}

ScSharedAdviser *
sc_shared_adviser_ref (ScSharedAdviser *shared)
{
  return g_atomic_rc_box_acquire (shared);
}

static void
clear (gpointer data)
{
  ScSharedAdviser *shared = data;

  sc_sam_adviser_free (shared->adviser);
  sc_device_unref (shared->device);
  g_mutex_clear (&shared->lock);
}

void
sc_shared_adviser_unref (ScSharedAdviser *shared)
{
  g_atomic_rc_box_release_full (shared, clear);
}

gboolean
sc_shared_adviser_suits (ScSharedAdviser *shared, const ScDevice *beside)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&shared->lock);

  return shared->device->backend == beside->backend && !sc_device_failed (shared->device);
}

ScSamAdviser *
sc_shared_adviser_borrow (ScSharedAdviser *shared)
{
  g_mutex_lock (&shared->lock);
  return shared->adviser;
}

gboolean
sc_shared_adviser_return (ScSharedAdviser *shared, GError **error)
{
  gboolean works = sc_device_finish (shared->device, error);

  g_mutex_unlock (&shared->lock);
  return works;
}
