#include "config.h"

#include "app/export/download.h"

#include <glib/gi18n-lib.h>

#include "gpu/core/host-memory.h"

static ScImage *
download (ScDevice *device, const ScBuffer *samples, const ScSampleFormat *format, GError **error)
{
  g_autofree void *copy = sc_host_allocate (samples->size);

  if (copy == NULL)
    sc_device_fail (device, SC_DEVICE_ERROR_NO_MEMORY, _ ("Not enough memory for the export"));
  else
    sc_device_download (device, copy, samples->data, samples->size);
  if (!sc_device_finish (device, error))
    return NULL;
  return sc_image_new (samples->width, samples->height, format->type, format->colors,
                       format->has_alpha, g_steal_pointer (&copy));
}

ScImage *
sc_export_download (ScDevice *device, ScPicture picture, const ScBuffer *alpha, ScRect area,
                    ScColor backdrop, const ScSampleFormat *format, GError **error)
{
  g_autoptr (ScBuffer) samples = sc_pixels_pack (device, picture, alpha, area, backdrop, format);

  return download (device, samples, format, error);
}

ScImage *
sc_export_download_bytes (ScDevice *device, const ScBuffer *bytes, GError **error)
{
  return download (device, bytes, &(ScSampleFormat){ SC_SAMPLE_U8, 1 }, error);
}

ScImage *
sc_export_download_alpha (ScDevice *device, const ScBuffer *alpha, ScRect area, GError **error)
{
  ScSampleFormat bytes = sc_sample_format (SC_SAMPLE_U8, 1, FALSE);

  return sc_export_download (device, (ScPicture){ alpha }, NULL, area, (ScColor){ 0 }, &bytes,
                             error);
}
