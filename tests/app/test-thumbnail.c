#include "app/formats/image/decode.h"
#include "app/formats/image/encode.h"
#include "app/formats/image/thumbnail.h"
#include "app/io/io.h"
#include "app/io/outputs.h"
#include "tests/support/support.h"

#define WIDTH 80
#define HEIGHT 40
#define BMP_HEADER_BYTES 54

static const guint8 orange[3] = { 240, 120, 20 };

static void
assert_is_small_and_orange (GBytes *file)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "picture", NULL);

  g_assert_true (sc_make_folder (g_get_user_cache_dir (), NULL));
  g_assert_true (sc_write_file (path, file, NULL));

  g_autoptr (ScImage) small = sc_thumbnail_load (path, 20, 20);

  g_assert_nonnull (small);
  g_assert_cmpint (small->width, ==, 20);
  g_assert_cmpint (small->height, ==, 10);
  g_assert_cmpuint (g_bytes_get_size (small->samples), ==, sizeof orange * 20 * 10);
  for (int c = 0; c < 3; c++)
    g_assert_cmpint (
        ABS (((const guint8 *) g_bytes_get_data (small->samples, NULL))[c] - orange[c]), <=, 3);
}

static void
test_streamed_formats (void)
{
  static const ScFormat formats[] = { SC_FORMAT_PNG, SC_FORMAT_JPEG, SC_FORMAT_TIFF };
  g_autoptr (ScImage) image = sc_image_allocate (WIDTH, HEIGHT, SC_SAMPLE_U8, 3, FALSE, NULL);

  for (int i = 0; i < 3 * WIDTH * HEIGHT; i++)
    ((guint8 *) sc_image_edit_samples (image))[i] = orange[i % 3];
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (GBytes) file = sc_image_encode (image, formats[i], NULL);

      assert_is_small_and_orange (file);
    }
}

static void
test_bmp (void)
{
  guint8 bytes[BMP_HEADER_BYTES + 3 * WIDTH * HEIGHT] = {
    'B', 'M', [10] = BMP_HEADER_BYTES, [14] = 40, [18] = WIDTH, [22] = HEIGHT, [26] = 1, [28] = 24
  };

  bytes[2] = sizeof bytes % 256;
  bytes[3] = sizeof bytes / 256;
  for (int i = 0; i < 3 * WIDTH * HEIGHT; i++)
    bytes[BMP_HEADER_BYTES + i] = orange[2 - i % 3];

  g_autoptr (GBytes) file = g_bytes_new (bytes, sizeof bytes);
  g_autoptr (ScImage) whole = sc_image_decode (file, NULL, NULL);

  if (whole == NULL)
    g_test_skip ("skipped: this libvips reads no BMP");
  else
    assert_is_small_and_orange (file);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_isolated ("/thumbnail/streamed-formats", test_streamed_formats);
  sc_test_add_isolated ("/thumbnail/bmp", test_bmp);
  return g_test_run ();
}
