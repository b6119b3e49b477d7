#include "gpu/core/device.h"

#include <string.h>

G_DEFINE_QUARK (sc - device - error - quark, sc_device_error)

ScDevice *
sc_device_new (const ScDeviceInfo *info, ScPriority priority)
{
  ScDevice *device = g_atomic_rc_box_new0 (ScDevice);

  device->backend = info->backend;
  device->info = *info;
  device->blocks = sc_block_cache_new (device->backend, device);
  device->backend->open (device, priority);
  return device;
}

ScDevice *
sc_device_open_sibling (const ScDevice *device, ScPriority priority)
{
  ScDevice *sibling = sc_device_new (&device->info, priority);

  sc_device_inject_fault (sibling, device->sibling_faults[priority]);
  return sibling;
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

  sc_block_cache_free (device->blocks);
  device->backend->close (device);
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
  return device->backend->is_host;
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

void
sc_device_trim (ScDevice *device)
{
  sc_block_cache_trim (device->blocks);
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
  const char *fault = g_getenv ("SEEDCUT_FAULT");

  if (fault == NULL)
    return;

  const char *colon = strchr (fault, ':');
  guint nth = (guint) g_ascii_strtoull (colon != NULL ? colon + 1 : fault, NULL, 10);
  if (colon == NULL)
    sc_device_inject_fault (device, nth);
  else
    device->sibling_faults[g_str_has_prefix (fault, "view") ? SC_PRIORITY_DISPLAY
                                                            : SC_PRIORITY_NORMAL] = nth;
}
