#include "app/formats/labels/png-indices.h"

#include <gio/gio.h>
#include <png.h>

static void
on_error (png_structp png, const char *message G_GNUC_UNUSED)
{
  png_longjmp (png, 1);
}

static void
on_warning (png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

static void
on_read (png_structp png, png_bytep data, size_t size)
{
  gsize count = 0;

  if (!g_input_stream_read_all (png_get_io_ptr (png), data, size, &count, NULL, NULL)
      || count < size)
    png_error (png, "truncated");
}

static gboolean
read_png (png_structp png, png_infop info, int width, int height, guint8 *indices)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  png_read_info (png, info);
  if (png_get_color_type (png, info) != PNG_COLOR_TYPE_PALETTE
      || png_get_image_width (png, info) != (guint) width
      || png_get_image_height (png, info) != (guint) height)
    return FALSE;

  png_set_packing (png);
  for (int passes = png_set_interlace_handling (png); passes > 0; passes--)
    for (int y = 0; y < height; y++)
      png_read_row (png, indices + (gsize) y * width, NULL);
  return TRUE;
}

guint8 *
sc_png_read_indices (GBytes *contents, int width, int height)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (contents);
  g_autofree guint8 *indices = g_try_malloc0 ((gsize) width * height);
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
  png_infop info = png_create_info_struct (png);

  png_set_read_fn (png, stream, on_read);
  gboolean complete =
      indices != NULL && info != NULL && read_png (png, info, width, height, indices);
  png_destroy_read_struct (&png, &info, NULL);
  return complete ? g_steal_pointer (&indices) : NULL;
}
