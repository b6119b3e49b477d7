#include "config.h"

#include "app/export/indexed.h"

#include <glib/gi18n-lib.h>

#include "app/document/preset.h"
#include "app/error.h"
#include "app/export/download.h"
#include "app/formats/image/profile.h"

/* Crops in place. Pixels that are less than half opaque get the index `hidden`; returns whether
 * there are any. */
static gboolean
crop_indices (guint8 *indices, int width, ScRect area, const guint8 *opacities, int hidden)
{
  gboolean any_hidden = FALSE;

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      {
        ptrdiff_t pixel = sc_index (x, y, area.width);
        gboolean is_hidden = opacities != NULL && opacities[pixel] < 128;

        indices[pixel] =
            is_hidden ? (guint8) hidden : indices[sc_index (area.x + x, area.y + y, width)];
        any_hidden |= is_hidden;
      }
  return any_hidden;
}

static ScImage *
fetch (ScDevice *device, const ScBuffer *indices, const ScPalette *palette, const ScLayout *layout,
       ScColor backdrop, GError **error)
{
  ScRect area = layout->area;
  g_autoptr (ScImage) whole = sc_export_download_bytes (device, indices, error);
  g_autoptr (ScImage) opacities =
      whole != NULL && layout->alpha != NULL
          ? sc_export_download_alpha (device, layout->alpha, area, error)
          : NULL;

  if (whole == NULL || (layout->alpha != NULL && opacities == NULL))
    return NULL;

  int count =
      palette->count
      + crop_indices (sc_image_edit_samples (whole), whole->width, area,
                      opacities != NULL ? sc_image_edit_samples (opacities) : NULL, palette->count);
  guint8 entries[SC_MAX_COLORS][4];

  if (count > SC_MAX_COLORS)
    {
      sc_fail (error, _ ("Transparency takes one entry, so the palette can have at most %d colors"),
               SC_MAX_COLORS - 1);
      return NULL;
    }
  for (int i = 0; i < count; i++)
    {
      ScColor color = i < palette->count ? palette->colors[i] : backdrop;

      for (int c = 0; c < 3; c++)
        entries[i][c] = sc_to_byte (color.v[c]);
      entries[i][3] = i < palette->count || layout->is_on_color ? 255 : 0;
    }

  ScImage *image = sc_image_new (area.width, area.height, SC_SAMPLE_U8, 1, FALSE, NULL);

  image->samples = g_bytes_new_from_bytes (whole->samples, 0, (gsize) area.width * area.height);
  image->palette = g_bytes_new (entries, count * sizeof entries[0]);
  return image;
}

/* The user's inks stay, and on a flat background they are all there is. */
static ScImage *
repaint (ScDevice *device, const ScResult *result, const ScLayout *layout, ScColor backdrop,
         GError **error)
{
  ScPreset preset = sc_preset_of (result->document);
  gboolean has_inks = sc_params_stage_is_on (&result->document->params, SC_STAGE_COLORS);
  ScColor locked[SC_MAX_COLORS];
  int n_locked = has_inks ? result->palette.count : 0;

  memcpy (locked, result->palette.colors, sizeof locked);
  if (layout->is_on_color && n_locked < SC_MAX_COLORS)
    locked[n_locked++] = backdrop;

  ScPaletteRequest request = {
    layout->composed.colors,
    layout->composed.alpha,
    .whole_levels = TRUE,
    .k =
        MAX (n_locked,
             has_inks && sc_preset_is_flat (&preset) ? 1 : SC_MAX_COLORS - (layout->alpha != NULL)),
    .dither = sc_params_dither (&result->params),
    .locked = locked,
    .n_locked = n_locked,
  };
  g_autoptr (ScQuantizer) quantizer = sc_quantizer_new ();
  g_autofree ScPalette *palette = g_new0 (ScPalette, 1);
  g_autoptr (ScBuffer) indices = sc_quantizer_fit (quantizer, &request, NULL, palette)
                                     ? sc_palette_assign (palette, &request, NULL)
                                     : NULL;

  return sc_device_finish (device, error)
             ? fetch (device, indices, palette, layout, backdrop, error)
             : NULL;
}

ScImage *
sc_export_fetch_indexed (ScDevice *device, const ScResult *result, const ScLayout *layout,
                         GError **error)
{
  ScColor backdrop = sc_profile_adopt_color (result->document->image->profile, layout->color);

  return layout->composed.colors != NULL
             ? repaint (device, result, layout, backdrop, error)
             : fetch (device, result->scene.indices, &result->palette, layout, backdrop, error);
}
