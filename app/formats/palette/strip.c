#include "app/formats/palette/strip.h"

#include "app/formats/image/decode.h"
#include "app/formats/image/encode.h"
#include "gpu/pixels/pixels-math.h"

gboolean
sc_read_strip (GBytes *contents, ScEntries *entries, GError **error)
{
  g_autoptr (ScImage) image = sc_image_decode (contents, NULL, error);

  if (image == NULL)
    return FALSE;

  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const ScSampleFormat *format = &image->format;
  const void *samples = g_bytes_get_data (image->samples, NULL);

  for (ptrdiff_t pixel = 0; pixel < sc_index (0, image->height, image->width); pixel++)
    {
      ptrdiff_t first = pixel * (format->colors + format->has_alpha);
      ScColor color = { 0 };
      guint key = 1;

      if (format->has_alpha && sc_load_sample (samples, format->type, first + format->colors) == 0)
        continue;
      for (int c = 0; c < 3; c++)
        {
          color.v[c] = 255 * sc_load_sample (samples, format->type, first + c % format->colors)
                       / sc_sample_full_scale (format->type);
          key = key << 8 | sc_to_byte (color.v[c]);
        }
      if (g_hash_table_add (seen, GUINT_TO_POINTER (key))
          && !sc_entries_add (entries, color, error))
        return FALSE;
    }
  return TRUE;
}

GBytes *
sc_write_strip (const ScEntries *entries, GError **error)
{
  g_autoptr (ScImage) image =
      sc_image_new (entries->count, 1, SC_SAMPLE_U8, 3, FALSE, g_malloc_n (entries->count, 3));
  guint8 *samples = sc_image_edit_samples (image);

  for (int i = 0; i < 3 * entries->count; i++)
    samples[i] = sc_to_byte (entries->colors[i / 3].v[i % 3]);
  return sc_image_encode (image, SC_FORMAT_PNG, error);
}
