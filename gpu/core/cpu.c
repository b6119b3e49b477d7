#include "gpu/core/cpu.h"

#define SMALL_PAGE 4096
#define PIXELS_PER_CHUNK 32768

void
sc_cpu_run (ScDevice *device, int count, int chunk, ScPoolFunc func, const void *job)
{
  if (!sc_device_failed (device))
    sc_pool_run (device->queue, count, chunk, func, job);
}

void
sc_cpu_run_rows (ScDevice *device, int width, int height, ScPoolFunc func, const void *job)
{
  sc_cpu_run (device, height, MAX (1, PIXELS_PER_CHUNK / MAX (width, 1)), func, job);
}

static void
touch_page_run (const void *data, int first, int end)
{
  for (gsize page = first; page < (gsize) end; page++)
    ((guint8 *) data)[page * SMALL_PAGE] = 0;
}

void
sc_cpu_touch_pages (ScDevice *device, void *data, gsize size)
{
  sc_cpu_run (device, (int) (size / SMALL_PAGE), SC_HUGE_PAGE / SMALL_PAGE, touch_page_run, data);
}
