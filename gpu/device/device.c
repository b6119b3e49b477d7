#include "config.h"

#include "gpu/device/device.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "gpu/backend.h"
#include "gpu/device/buffer.h"
#include "gpu/device/device-cpu.h"

G_DEFINE_QUARK (sc - device - error - quark, sc_device_error)

static gboolean
list_gpus (GArray *infos G_GNUC_UNUSED, GError **error)
{
#ifdef SC_HAVE_CUDA
  return sc_backend_cuda.list (infos, error);
#else
  g_set_error_literal (error, SC_DEVICE_ERROR, SC_DEVICE_ERROR_UNAVAILABLE,
                       _ ("This build of Seedcut has no CUDA support"));
  return FALSE;
#endif
}

GArray *
sc_device_list (GError **why_no_gpu)
{
  GArray *infos = g_array_new (FALSE, TRUE, sizeof (ScDeviceInfo));

  list_gpus (infos, why_no_gpu);
  sc_backend_cpu.list (infos, NULL);
  return infos;
}

static ScDevice *
open_queue (const ScDeviceInfo *info, ScPriority priority)
{
  ScDevice *device = g_atomic_rc_box_new0 (ScDevice);

  device->backend = info->backend;
  device->info = *info;
  device->idle_buffers = g_ptr_array_new ();
  g_mutex_init (&device->cache_lock);
  device->backend->open (device, priority);
  return device;
}

static ScDevice *
open_gpu (GError **error)
{
  g_autoptr (GArray) infos = g_array_new (FALSE, TRUE, sizeof (ScDeviceInfo));
  if (!list_gpus (infos, error))
    return NULL;

  g_autoptr (ScDevice) device =
      open_queue (&g_array_index (infos, ScDeviceInfo, 0), SC_PRIORITY_NORMAL);
  return sc_device_finish (device, error) ? g_steal_pointer (&device) : NULL;
}

ScDevice *
sc_device_open (ScDeviceChoice choice, GError **error)
{
  ScDevice *gpu = choice == SC_DEVICE_CPU ? NULL : open_gpu (error);

  return gpu != NULL || choice == SC_DEVICE_CUDA ? gpu : sc_device_open_cpu (0);
}

ScDevice *
sc_device_open_cpu (int threads)
{
  ScDeviceInfo info = sc_cpu_describe (threads);

  return open_queue (&info, SC_PRIORITY_NORMAL);
}

ScDevice *
sc_device_open_sibling (const ScDevice *device, ScPriority priority)
{
  return open_queue (&device->info, priority);
}

ScDevice *
sc_device_ref (ScDevice *device)
{
  return g_atomic_rc_box_acquire (device);
}

static void
clear_device (gpointer data)
{
  ScDevice *device = data;

  sc_buffer_trim_cache (device);
  device->backend->close (device);
  g_ptr_array_unref (device->idle_buffers);
  g_mutex_clear (&device->cache_lock);
  g_clear_error (&device->error);
}

void
sc_device_unref (ScDevice *device)
{
  g_atomic_rc_box_release_full (device, clear_device);
}

gboolean
sc_device_is_cpu (const ScDevice *device)
{
  return device->backend == &sc_backend_cpu;
}

gboolean
sc_device_failed (const ScDevice *device)
{
  return device->error != NULL;
}

void
sc_device_fail (ScDevice *device, ScDeviceError code, const char *format, ...)
{
  if (sc_device_failed (device))
    return;

  va_list arguments;
  va_start (arguments, format);
  device->error = g_error_new_valist (SC_DEVICE_ERROR, code, format, arguments);
  va_end (arguments);
}

gboolean
sc_device_finish (ScDevice *device, GError **error)
{
  device->backend->wait (device);
  if (sc_device_failed (device))
    g_propagate_error (error, g_error_copy (device->error));
  return !sc_device_failed (device);
}

static void
copy_unless_failed (ScDevice *device, void *to, const void *from, gsize size, ScCopyKind kind)
{
  if (!sc_device_failed (device) && size > 0)
    device->backend->copy (device, to, from, size, kind);
}

void
sc_device_upload (ScDevice *device, void *to, const void *from, gsize size)
{
  copy_unless_failed (device, to, from, size, SC_COPY_TO_DEVICE);
}

void
sc_device_download (ScDevice *device, void *to, const void *from, gsize size)
{
  copy_unless_failed (device, to, from, size, SC_COPY_TO_HOST);
  if (sc_device_failed (device) && to != NULL)
    memset (to, 0, size);
}

void
sc_device_copy (ScDevice *device, void *to, const void *from, gsize size)
{
  copy_unless_failed (device, to, from, size, SC_COPY_ON_DEVICE);
}

void
sc_device_fill (ScDevice *device, void *data, guint8 byte, gsize size)
{
  if (!sc_device_failed (device))
    device->backend->fill (device, data, byte, size);
}

void
sc_device_inject_fault (ScDevice *device, guint nth)
{
  device->allocations_until_fault = nth;
}

void
sc_device_inject_fault_from_environment (ScDevice *device)
{
  const char *nth = g_getenv ("SEEDCUT_FAULT");

  if (nth != NULL)
    sc_device_inject_fault (device, (guint) g_ascii_strtoull (nth, NULL, 10));
}
