#include "config.h"

#include "gpu/device/buffer.h"

#include <glib/gi18n-lib.h>

#include "gpu/backend.h"
#include "gpu/device/host-memory.h"

/* More than one run of the whole chain releases. Sizes that are no longer asked for, as after
 * resizing the window, age out. */
#define MAX_IDLE_BUFFERS 96

/* Smaller buffers are not worth giving way. */
#define LARGE_BYTES (1 << 20)

G_LOCK_DEFINE_STATIC (totals);
static gsize held_bytes, peak_bytes;

static void
count_held (gssize change)
{
  G_LOCK (totals);
  held_bytes += change;
  peak_bytes = MAX (peak_bytes, held_bytes);
  G_UNLOCK (totals);
}

gsize
sc_buffer_take_peak_bytes (void)
{
  G_LOCK (totals);

  gsize peak = peak_bytes;

  peak_bytes = held_bytes;
  G_UNLOCK (totals);
  return peak;
}

/* These two need the cache locked. */
static gsize
idle_size (const ScDevice *device, guint index)
{
  return ((const ScBuffer *) device->idle_buffers->pdata[index])->size;
}

static void
destroy_idle (ScDevice *device, guint index)
{
  g_autofree ScBuffer *buffer = g_ptr_array_steal_index (device->idle_buffers, index);

  device->idle_bytes -= buffer->size;
  device->backend->release (device, buffer->data);
  count_held (-(gssize) buffer->size);
}

void
sc_buffer_trim_cache (ScDevice *device)
{
  g_mutex_lock (&device->cache_lock);
  while (device->idle_buffers->len > 0)
    destroy_idle (device, 0);
  device->most_busy_bytes = device->busy_bytes;
  g_mutex_unlock (&device->cache_lock);
  if (device->backend->trim != NULL)
    device->backend->trim (device);
}

/* Without a buffer of that size, makes room for a new one and returns NULL. */
static ScBuffer *
take_from_cache (ScDevice *device, gsize size)
{
  ScBuffer *found = NULL;

  g_mutex_lock (&device->cache_lock);
  device->busy_bytes += size;
  device->most_busy_bytes = MAX (device->most_busy_bytes, device->busy_bytes);
  for (guint i = device->idle_buffers->len; i > 0 && found == NULL; i--)
    if (idle_size (device, i - 1) == size)
      found = g_ptr_array_steal_index (device->idle_buffers, i - 1);
  device->idle_bytes -= found != NULL ? size : 0;
  for (guint i = 0; found == NULL && size >= LARGE_BYTES && i < device->idle_buffers->len
                    && device->busy_bytes + device->idle_bytes > device->most_busy_bytes;)
    if (idle_size (device, i) >= LARGE_BYTES)
      destroy_idle (device, i);
    else
      i++;
  g_mutex_unlock (&device->cache_lock);
  return found;
}

static void
return_to_cache (ScDevice *device, ScBuffer *buffer)
{
  g_mutex_lock (&device->cache_lock);
  g_ptr_array_add (device->idle_buffers, buffer);
  device->busy_bytes -= buffer->size;
  device->idle_bytes += buffer->size;
  if (device->idle_buffers->len > MAX_IDLE_BUFFERS)
    destroy_idle (device, 0);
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
  void *data = device->backend->allocate (device, MAX (size, 1));

  if (data == NULL)
    {
      sc_buffer_trim_cache (device);
      data = device->backend->allocate (device, MAX (size, 1));
    }
  if (data == NULL)
    fail_for_memory (device, size);
  else
    count_held ((gssize) size);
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
      buffer->data = sc_device_failed (device) ? NULL : allocate (device, size);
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
