#include "config.h"

#include "gpu/devices/backends.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "gpu/bm3d/bm3d-ops.h"
#include "gpu/core/cpu.h"
#include "gpu/core/host-memory.h"
#include "gpu/cut/energy.h"
#include "gpu/cut/parts.h"
#include "gpu/finish/finish-ops.h"
#include "gpu/labels/raster-ops.h"
#include "gpu/matte/matte-ops.h"
#include "gpu/maxflow/maxflow.h"
#include "gpu/net/net-ops.h"
#include "gpu/noise/noise-ops.h"
#include "gpu/palette/histogram.h"
#include "gpu/palette/nearest.h"
#include "gpu/palette/palette-ops.h"
#include "gpu/pixels/pixels.h"
#include "gpu/view/view-ops.h"

#define CACHE_LINE 64

ScDeviceInfo
sc_cpu_describe (int threads)
{
  ScDeviceInfo info = { .backend = &sc_backend_cpu,
                        .processors = threads > 0 ? threads : sc_pool_default_threads () };

  g_snprintf (info.name, sizeof info.name,
              g_dngettext (GETTEXT_PACKAGE, "CPU (%d thread)", "CPU (%d threads)", info.processors),
              info.processors);
  return info;
}

ScDevice *
sc_cpu_open_host (void)
{
  ScDeviceInfo info = sc_cpu_describe (0);

  return sc_device_new (&info, SC_PRIORITY_NORMAL);
}

static gboolean
list (GArray *infos, GError **error G_GNUC_UNUSED)
{
  ScDeviceInfo info = sc_cpu_describe (0);

  g_array_append_val (infos, info);
  return TRUE;
}

static void
open_pool (ScDevice *device, ScPriority priority G_GNUC_UNUSED)
{
  device->queue = sc_pool_new (device->info.processors);
}

static void
close_pool (ScDevice *device)
{
  sc_pool_free (device->queue);
}

static void *
allocate (ScDevice *device G_GNUC_UNUSED, gsize size)
{
  gboolean large = size >= 2 * SC_HUGE_PAGE;
  void *data = NULL;

  if (!sc_host_can_spare (size)
      || posix_memalign (&data, large ? SC_HUGE_PAGE : CACHE_LINE, size) != 0)
    return NULL;
  /* Vertical neighbours lie pages apart, which small pages turn into TLB misses. */
  if (large)
    madvise (data, size, MADV_HUGEPAGE);
  return data;
}

static void
release (ScDevice *device G_GNUC_UNUSED, void *data)
{
  free (data);
}

static void
copy (ScDevice *device G_GNUC_UNUSED, void *to, const void *from, gsize size,
      ScCopyKind kind G_GNUC_UNUSED)
{
  memcpy (to, from, size);
}

typedef struct
{
  guint8 *data, byte;
  gsize size;
} FillJob;

static void
fill_pages (const void *data, int first, int end)
{
  const FillJob *job = data;

  memset (job->data + first * SC_HUGE_PAGE, job->byte,
          MIN (end * SC_HUGE_PAGE, job->size) - first * SC_HUGE_PAGE);
}

static void
fill (ScDevice *device, void *data, guint8 byte, gsize size)
{
  if (size <= 2 * SC_HUGE_PAGE)
    memset (data, byte, size);
  else
    sc_cpu_run (device, (int) ((size + SC_HUGE_PAGE - 1) / SC_HUGE_PAGE), 1, fill_pages,
                &(FillJob){ data, byte, size });
}

static void
wait_for_pool (ScDevice *device G_GNUC_UNUSED)
{
  /* CPU operations finish before they return. */
}

const ScBackend sc_backend_cpu = {
  .id = "cpu",
  .is_host = TRUE,
  .list = list,
  .open = open_pool,
  .close = close_pool,
  .open_host = sc_cpu_open_host,
  .allocate = allocate,
  .release = release,
  .copy = copy,
  .fill = fill,
  .wait = wait_for_pool,
  .pixels = &sc_pixel_ops_cpu,
  .noise = &sc_noise_ops_cpu,
  .bm3d = &sc_bm3d_ops_cpu,
  .energy = &sc_energy_ops_cpu,
  .maxflow = &sc_maxflow_ops_cpu,
  .parts = &sc_parts_ops_cpu,
  .raster = &sc_raster_ops_cpu,
  .matte = &sc_matte_ops_cpu,
  .histogram = &sc_histogram_ops_cpu,
  .nearest = &sc_nearest_ops_cpu,
  .palette = &sc_palette_ops_cpu,
  .finish = &sc_finish_ops_cpu,
  .view = &sc_view_ops_cpu,
  .net = &sc_net_ops_cpu,
};
