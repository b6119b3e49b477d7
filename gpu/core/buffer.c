#include "config.h"

#include "gpu/core/buffer.h"

#include <glib/gi18n-lib.h>

#include "gpu/core/host-memory.h"

static void
fail_for_memory (ScDevice *device, gsize size)
{
  g_autofree char *amount = g_format_size (size);

  sc_device_fail (device, SC_DEVICE_ERROR_NO_MEMORY, _ ("Not enough memory on %s for another %s"),
                  device->info.name, amount);
}

ScBuffer *
sc_buffer_new (ScDevice *device, int width, int height, int channels, ScElement element)
{
  static int last_serial;
  ScBuffer *buffer = g_new (ScBuffer, 1);

  *buffer = (ScBuffer){
    .size = element.size * width * height * channels,
    .width = width,
    .height = height,
    .channels = channels,
    .element = element,
    .serial = g_atomic_int_add (&last_serial, 1) + 1,
    .device = sc_device_ref (device),
  };
  g_atomic_ref_count_init (&buffer->references);

  gboolean faults = device->allocations_until_fault > 0 && --device->allocations_until_fault == 0;
  if (!faults && !sc_device_failed (device))
    buffer->data = sc_block_cache_take (device->blocks, buffer->size);
  if (buffer->data == NULL)
    fail_for_memory (device, buffer->size);
  return buffer;
}

ScBuffer *
sc_buffer_new_zeroed (ScDevice *device, int width, int height, int channels, ScElement element)
{
  ScBuffer *buffer = sc_buffer_new (device, width, height, channels, element);

  sc_device_fill (device, buffer->data, 0, buffer->size);
  return buffer;
}

ScBuffer *
sc_buffer_new_from_host (ScDevice *device, int width, int height, int channels, ScElement element,
                         const void *data)
{
  ScBuffer *buffer = sc_buffer_new (device, width, height, channels, element);

  sc_device_upload (device, buffer->data, data, buffer->size);
  return buffer;
}

ScBuffer *
sc_buffer_new_like (const ScBuffer *model)
{
  return sc_buffer_new (model->device, model->width, model->height, model->channels,
                        model->element);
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
    sc_block_cache_return (device->blocks, buffer->data, buffer->size);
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

gboolean
sc_buffer_holds (const ScBuffer *buffer, ScElement element)
{
  return g_str_equal (buffer->element.name, element.name);
}
