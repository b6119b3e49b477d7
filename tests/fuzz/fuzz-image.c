#include "app/export/losses.h"
#include "app/formats/image/decode.h"
#include "app/formats/image/signature.h"
#include "app/init.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  static gboolean has_started;
  g_autoptr (GBytes) contents = g_bytes_new_static (data, size);
  const ScSignature *signature = sc_signature_find (contents);

  if (!has_started)
    sc_init ("fuzz-image");
  has_started = TRUE;

  /* Of the other formats, only their libraries would be tested. */
  if (signature == NULL
      || !g_strv_contains ((const char *[]){ "TIFF", "PNG", "JPEG", "PNM", "HEIF", NULL },
                           signature->name))
    return 0;

  g_autoptr (ScImage) image = sc_image_decode (
      contents, &(ScLoadOptions){ .allow_damage = TRUE, .most_pixels = 1000 }, NULL);
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_RESULT);

  if (image == NULL)
    return 0;
  g_assert_cmpuint (g_bytes_get_size (image->samples), ==,
                    sc_sample_format_pixel_size (&image->format) * image->width * image->height);

  g_autoptr (ScDocument) document = sc_document_new (image);
  g_free (sc_export_describe_losses (document, (ScPreset[]){ sc_preset_default () }, &spec));
  return 0;
}
