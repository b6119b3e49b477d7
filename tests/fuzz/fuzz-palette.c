#include "app/formats/image/signature.h"
#include "app/formats/palette/palette-file.h"
#include "app/init.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  static gboolean has_started;
  g_autoptr (GBytes) contents = g_bytes_new_static (data, size);

  if (!has_started)
    sc_init ("fuzz-palette");
  has_started = TRUE;

  /* Images have a fuzzer of their own. */
  if (sc_signature_find (contents) != NULL)
    return 0;

  g_autoptr (GBytes) colors = sc_palette_parse (contents, NULL);

  /* An image holds each color only once. */
  for (ScPaletteFormat format = 0; colors != NULL && format < SC_PALETTE_PNG; format++)
    {
      g_autoptr (GBytes) saved =
          sc_palette_encode (g_bytes_get_data (colors, NULL),
                             (int) (g_bytes_get_size (colors) / sizeof (ScColor)), format, NULL);
      g_autoptr (GBytes) loaded = sc_palette_parse (saved, NULL);

      g_assert_true (g_bytes_equal (colors, loaded));
    }
  return 0;
}
