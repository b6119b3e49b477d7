#include "config.h"

#include "gpu/device/buffer.h"

#include <glib/gi18n-lib.h>

#include "gpu/backend.h"
#include "gpu/device/host-memory.h"

/* More than one run of the whole chain releases. Sizes that are no longer asked for, as after
 * resizing the window, age out. */
#define MAX_IDLE_BUFFERS 96

/* With the cache locked. */
static void
destroy (ScBuffer *buffer)
{
  buffer->device->held_bytes -= buffer->size;
  buffer->device->backend->release (buffer->device, buffer->data);
  g_free (buffer);
}

void
sc_buffer_trim_cache (ScDevice *device)
{
  g_mutex_lock (&device->cache_lock);
  while (device->idle_buffers->len > 0)
    destroy (g_ptr_array_steal_index_fast (device->idle_buffers, 0));
  g_mutex_unlock (&device->cache_lock);
}

static ScBuffer *
take_from_cache (ScDevice *device, gsize size)
{
  ScBuffer *found = NULL;

  g_mutex_lock (&device->cache_lock);
  for (guint i = device->idle_buffers->len; i > 0 && found == NULL; i--)
    if (((ScBuffer *) device->idle_buffers->pdata[i - 1])->size == size)
      found = g_ptr_array_steal_index (device->idle_buffers, i - 1);
  g_mutex_unlock (&device->cache_lock);
  return found;
}

static void
return_to_cache (ScDevice *device, ScBuffer *buffer)
{
  g_mutex_lock (&device->cache_lock);
  g_ptr_array_add (device->idle_buffers, buffer);
  if (device->idle_buffers->len > MAX_IDLE_BUFFERS)
    destroy (g_ptr_array_steal_index (device->idle_buffers, 0));
  g_mutex_unlock (&device->cache_lock);
}

static void
fail_for_memory (ScDevice *device, gsize size)
{
  g_autofree char *amount = g_format_size (size);

  sc_device_fail (device, SC_DEVICE_ERROR_NO_MEMORY, _ ("Not enough memory on %s for another %s"),
                  device->info.name, amount);
}

static void *
allocate (ScDevice *device, gsize size)
{
  void *data = device->backend->allocate (device, size);

  if (data == NULL)
    {
      sc_buffer_trim_cache (device);
      data = device->backend->allocate (device, size);
    }
  if (data == NULL)
    {
      fail_for_memory (device, size);
      return NULL;
    }
  g_mutex_lock (&device->cache_lock);
  device->held_bytes += size;
  device->peak_bytes = MAX (device->peak_bytes, device->held_bytes);
  g_mutex_unlock (&device->cache_lock);
  return data;
}

static ScBuffer *
new_sized (ScDevice *device, int width, int height, int channels, gsize size)
{
  static int last_serial;

  if (device->allocations_until_fault > 0 && --device->allocations_until_fault == 0)
    fail_for_memory (device, size);

  ScBuffer *buffer = sc_device_failed (device) ? NULL : take_from_cache (device, size);
  if (buffer == NULL)
    {
      buffer = g_new0 (ScBuffer, 1);
      buffer->data = sc_device_failed (device) ? NULL : allocate (device, MAX (size, 1));
      buffer->size = size;
    }
  buffer->width = width;
  buffer->height = height;
  buffer->channels = channels;
  buffer->serial = g_atomic_int_add (&last_serial, 1) + 1;
  buffer->device = sc_device_ref (device);
  g_atomic_ref_count_init (&buffer->references);
  return buffer;
}

ScBuffer *
sc_buffer_new (ScDevice *device, int width, int height, int channels, gsize item_size)
{
  return new_sized (device, width, height, channels, item_size * width * height * channels);
}

ScBuffer *
sc_buffer_new_zeroed (ScDevice *device, int width, int height, int channels, gsize item_size)
{
  ScBuffer *buffer = sc_buffer_new (device, width, height, channels, item_size);

  sc_device_fill (device, buffer->data, 0, buffer->size);
  return buffer;
}

ScBuffer *
sc_buffer_new_from_host (ScDevice *device, int width, int height, int channels, gsize item_size,
                         const void *data)
{
  ScBuffer *buffer = sc_buffer_new (device, width, height, channels, item_size);

  sc_device_upload (device, buffer->data, data, buffer->size);
  return buffer;
}

ScBuffer *
sc_buffer_new_like (const ScBuffer *model)
{
  return new_sized (model->device, model->width, model->height, model->channels, model->size);
}

ScBuffer *
sc_buffer_duplicate (const ScBuffer *buffer)
{
  ScBuffer *copy = sc_buffer_new_like (buffer);

  sc_device_copy (buffer->device, copy->data, buffer->data, buffer->size);
  return copy;
}

ScBuffer *
sc_buffer_ref (ScBuffer *buffer)
{
  if (buffer != NULL)
    g_atomic_ref_count_inc (&buffer->references);
  return buffer;
}

void
sc_buffer_unref (ScBuffer *buffer)
{
  if (buffer == NULL || !g_atomic_ref_count_dec (&buffer->references))
    return;

  ScDevice *device = buffer->device;
  if (buffer->data != NULL)
    return_to_cache (device, buffer);
  else
    g_free (buffer);
  sc_device_unref (device);
}

void *
sc_buffer_data (const ScBuffer *buffer)
{
  return buffer != NULL ? buffer->data : NULL;
}

guint
sc_buffer_serial (const ScBuffer *buffer)
{
  return buffer != NULL ? buffer->serial : 0;
}

void
sc_buffer_take (ScBuffer **slot, ScBuffer *buffer)
{
  sc_buffer_unref (*slot);
  *slot = buffer;
}

void *
sc_buffer_download (const ScBuffer *buffer)
{
  g_autofree void *copy = sc_host_allocate (buffer->size);

  if (copy == NULL)
    fail_for_memory (buffer->device, buffer->size);
  sc_device_download (buffer->device, copy, buffer->data, buffer->size);
  return sc_device_failed (buffer->device) ? NULL : g_steal_pointer (&copy);
}
