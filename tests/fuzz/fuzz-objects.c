#include "app/formats/labels/objects-file.h"
#include "tests/fuzz/fuzz.h"

#define SIDE 64

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (data, size);
  g_autoptr (ScImage) image =
      sc_image_new (SIDE, SIDE, SC_SAMPLE_U8, 1, FALSE, g_malloc0 ((gsize) SIDE * SIDE));
  g_autoptr (ScDocument) document = sc_document_new (image);
  g_autoptr (GError) error = NULL;
  gboolean is_read = sc_objects_file_apply (contents, document, &error);

  g_assert_true (is_read ? error == NULL : g_utf8_validate (error->message, -1, NULL));
  return 0;
}
