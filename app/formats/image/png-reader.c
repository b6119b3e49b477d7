/* PNG: libvips reads the pixels, and leaves out the chunks that are read here. */

#include "app/formats/image/color-space.h"
#include "app/formats/image/readers.h"
#include "app/formats/image/vips-reader.h"
#include "app/formats/metadata/exif.h"
#include "app/io/cursor.h"

#define SIGNATURE_SIZE 8
#define FIXED_POINT 100000.0
#define UNIT_METER 1

/* Empty if there is none. */
static ScCursor
find_chunk (GBytes *contents, const char *name)
{
  ScCursor file = sc_cursor_new (contents);

  for (sc_cursor_take (&file, SIGNATURE_SIZE); file.left > 0;)
    {
      guint64 size = sc_cursor_number (&file, 4);
      ScCursor chunk = sc_cursor_take (&file, 4 + size);

      if (sc_cursor_match (&chunk, name, 4))
        return chunk;
      sc_cursor_take (&file, 4);
    }
  return (ScCursor){ 0 };
}

static void
read_gamma_and_primaries (GBytes *contents, ScImage *image)
{
  ScCursor gamma = find_chunk (contents, "gAMA"), primaries = find_chunk (contents, "cHRM");
  guint64 inverse = sc_cursor_number (&gamma, 4);
  ScColorSpace space = sc_color_space_srgb ();

  space.gamma = inverse != 0 ? FIXED_POINT / (double) inverse : 0;
  for (int i = 0; i < 8 && primaries.left > 0 && image->format.colors == 3; i++)
    space.xy[i / 2][i % 2] = (double) sc_cursor_number (&primaries, 4) / FIXED_POINT;
  if (!sc_color_space_is_srgb (&space))
    {
      g_autoptr (GBytes) profile = sc_color_space_to_profile (&space, image->format.colors);

      sc_image_offer_profile (image, profile);
    }
}

/* The first that a file has of cICP, iCCP, sRGB, and gAMA with cHRM, counts. */
static void
read_color_space (GBytes *contents, ScImage *image)
{
  ScCursor cicp = find_chunk (contents, "cICP");

  /* A profile beside HDR numbers is there for programs that cannot show them. */
  if (cicp.left == 4 && !(sc_cicp_is_hdr (cicp.at[1]) && image->profile != NULL))
    {
      gboolean is_full_range = cicp.at[3] != 0;

      g_clear_pointer (&image->profile, g_bytes_unref);
      if (is_full_range)
        sc_image_offer_cicp (image, cicp.at[0], cicp.at[1]);
      else
        sc_image_offer_profile (image, NULL);
    }
  else if (find_chunk (contents, "iCCP").left > 0)
    {
      /* The decoder drops a bad profile without a word. */
      if (image->profile == NULL && image->note == NULL)
        sc_image_offer_profile (image, NULL);
    }
  else if (find_chunk (contents, "sRGB").left == 0)
    read_gamma_and_primaries (contents, image);
}

ScImage *
sc_read_png (ScReading *reading, GError **error)
{
  ScImage *image = sc_read_with_vips (reading, error);

  if (image == NULL)
    return NULL;

  ScCursor resolution = find_chunk (reading->contents, "pHYs"),
           animation = find_chunk (reading->contents, "acTL"),
           exif = find_chunk (reading->contents, "eXIf");
  gint64 across = (gint64) sc_cursor_number (&resolution, 4),
         down = (gint64) sc_cursor_number (&resolution, 4);

  if (sc_cursor_number (&resolution, 1) == UNIT_METER)
    sc_metadata_set_dots_per_meter (&image->metadata, across, down);

  /* libvips misses one that follows the pixels. */
  if (image->metadata.exif == NULL)
    image->metadata.exif = sc_exif_new (exif.at, exif.left);
  read_color_space (reading->contents, image);
  sc_image_note_animation (image, (gint64) sc_cursor_number (&animation, 4));
  return image;
}
