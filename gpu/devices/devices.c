#include "config.h"

#include "gpu/devices/devices.h"

#include <glib/gi18n-lib.h>

#include "gpu/devices/backends.h"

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
open_gpu (GError **error)
{
  g_autoptr (GArray) infos = g_array_new (FALSE, TRUE, sizeof (ScDeviceInfo));
  if (!list_gpus (infos, error))
    return NULL;

  g_autoptr (ScDevice) device =
      sc_device_new (&g_array_index (infos, ScDeviceInfo, 0), SC_PRIORITY_NORMAL);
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

  return sc_device_new (&info, SC_PRIORITY_NORMAL);
}
