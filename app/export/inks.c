#include "config.h"

#include "app/export/inks.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/export/download.h"
#include "app/formats/image/encode.h"
#include "app/formats/palette/palette-file.h"
#include "gpu/core/host-memory.h"
#include "gpu/palette/despeckle.h"

uint16_t *
sc_export_fetch_inks (const ScResult *result, ScRect area, GError **error)
{
  g_autoptr (ScDevice) device =
      sc_device_open_sibling (sc_result_get_device (result), SC_PRIORITY_NORMAL);
  const ScBuffer *alpha = sc_result_get_alpha (result);

  g_autoptr (ScImage) whole = sc_export_download_bytes (device, result->scene.indices, error);
  g_autoptr (ScImage) opacity =
      whole != NULL && alpha != NULL ? sc_export_download_alpha (device, alpha, area, error) : NULL;

  if (whole == NULL || (alpha != NULL && opacity == NULL))
    return NULL;

  const guint8 *indices = g_bytes_get_data (whole->samples, NULL),
               *opacities = opacity != NULL ? g_bytes_get_data (opacity->samples, NULL) : NULL;
  uint16_t *inks = sc_host_allocate ((gsize) area.width * area.height * sizeof *inks);

  if (inks == NULL)
    sc_fail_memory (error);
  for (int y = 0; inks != NULL && y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      {
        ptrdiff_t pixel = sc_index (x, y, area.width);

        inks[pixel] = opacities != NULL && opacities[pixel] < SC_INKED_OPACITY
                          ? 0
                          : 1 + indices[sc_index (area.x + x, area.y + y, whole->width)];
      }
  return inks;
}

static GBytes *
encode_mask (const ScImage *source, const uint16_t *inks, int number, GError **error)
{
  g_autoptr (ScImage) mask =
      sc_image_allocate (source->width, source->height, SC_SAMPLE_U8, 1, FALSE, error);

  if (mask == NULL)
    return NULL;

  guint8 *samples = sc_image_edit_samples (mask);
  for (ptrdiff_t pixel = 0, end = sc_index (0, mask->height, mask->width); pixel < end; pixel++)
    samples[pixel] = inks[pixel] == number ? 255 : 0;
  mask->metadata = sc_metadata_copy_geometry (&source->metadata, 0, 0);
  return sc_image_encode (mask, SC_FORMAT_PNG, error);
}

/* Numbers are of one length, so that the names sort. */
char *
sc_export_name_ink (const ScResult *result, const char *folder, const char *stem, guint index)
{
  const ScPalette *palette = &result->palette;
  g_autofree char *hex = sc_color_format (palette->colors[index]);
  g_autofree char *name =
      g_strdup_printf ("%s%s%0*u-%s.png", stem != NULL ? stem : "", stem != NULL ? "-" : "",
                       1 + (palette->count >= 10) + (palette->count >= 100), index + 1, hex + 1);

  return g_build_filename (folder, name, NULL);
}

GPtrArray *
sc_export_encode_inks (const ScResult *result, GError **error)
{
  g_return_val_if_fail (!result->draft, NULL);

  if (result->scene.indices == NULL)
    {
      sc_fail (error, _ ("Colors is switched off"));
      return NULL;
    }

  g_autofree uint16_t *inks =
      sc_export_fetch_inks (result, sc_buffer_bounds (result->scene.indices), error);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  if (inks == NULL)
    return NULL;
  for (int number = 1; number <= result->palette.count; number++)
    {
      GBytes *contents = encode_mask (result->document->image, inks, number, error);

      if (contents == NULL)
        return NULL;
      g_ptr_array_add (files, contents);
    }
  return g_steal_pointer (&files);
}
