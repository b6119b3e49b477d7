/* The input is taken for each kind of block in turn. */

#include "app/formats/image/tiff-stack.h"
#include "app/formats/metadata/carry.h"
#include "app/formats/metadata/exif.h"
#include "app/formats/metadata/iptc.h"
#include "app/formats/metadata/png-text.h"
#include "tests/fuzz/fuzz.h"

#define N_DIRECTORIES 12

static void
check_stack (const char *description)
{
  g_autoptr (ScTiffStack) stack = sc_tiff_stack_parse (description, N_DIRECTORIES, TRUE);

  g_assert_cmpuint (stack->pages->len, >, 0);
  for (guint i = 0; i < stack->pages->len; i++)
    {
      const ScTiffPage *page = &g_array_index (stack->pages, ScTiffPage, i);

      g_assert_cmpuint (page->first + page->n_channels, <=, stack->directories->len);
    }
  for (guint i = 0; i < stack->directories->len; i++)
    g_assert_cmpuint (g_array_index (stack->directories, guint, i), <, N_DIRECTORIES);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autofree char *text = g_strndup ((const char *) data, size);
  GBytes *iptc = sc_iptc_from_marker (data, size);
  ScMetadata source = { .exif = sc_exif_new (data, size),
                        .xmp = g_bytes_new (data, size),
                        .iptc = iptc != NULL ? iptc : g_bytes_new (data, size) };
  ScMetadata carried = sc_metadata_for_export (&source, 0, 0, FALSE);

  g_assert_false (sc_exif_has_location (carried.exif));
  sc_metadata_clear (&carried);
  sc_metadata_clear (&source);
  sc_png_text_read ("Raw profile type iptc", text, &source);
  sc_metadata_clear (&source);
  check_stack (text);
  return 0;
}
