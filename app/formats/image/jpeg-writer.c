/* JPEG through libjpeg. libvips would write a rotation tag into every file. */

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jerror.h>
#include <jpeglib.h>

#include "app/formats/image/writers.h"
#include "app/formats/metadata/exif.h"
#include "app/formats/metadata/iptc.h"
#include "app/formats/metadata/xmp.h"

typedef struct
{
  struct jpeg_compress_struct jpeg;
  struct jpeg_error_mgr errors;
  jmp_buf on_error;
  unsigned char *data;
  unsigned long size;
  GBytes *iptc;
} Writer;

static void
on_error (j_common_ptr jpeg)
{
  longjmp (((Writer *) jpeg)->on_error, 1);
}

static void
set_density (j_compress_ptr jpeg, const double dpi[2])
{
  if (MIN (dpi[0], dpi[1]) < 1 || MAX (dpi[0], dpi[1]) > G_MAXUINT16)
    return;
  jpeg->density_unit = 1;
  jpeg->X_density = (UINT16) round (dpi[0]);
  jpeg->Y_density = (UINT16) round (dpi[1]);
}

static void
write_marker (j_compress_ptr jpeg, int number, const char *prefix, gsize prefix_size,
              GBytes *contents)
{
  gsize size = 0;
  const char *data = contents != NULL ? g_bytes_get_data (contents, &size) : NULL;

  if (data == NULL || size > SC_LARGEST_JPEG_BLOCK)
    return;
  jpeg_write_m_header (jpeg, JPEG_APP0 + number, prefix_size + size);
  for (gsize i = 0; i < prefix_size + size; i++)
    jpeg_write_m_byte (jpeg, i < prefix_size ? prefix[i] : data[i - prefix_size]);
}

static gboolean
write_jpeg (Writer *writer, const ScImage *image, int quality)
{
  struct jpeg_compress_struct *jpeg = &writer->jpeg;

  if (setjmp (writer->on_error))
    return FALSE;
  jpeg_create_compress (jpeg);
  jpeg_mem_dest (jpeg, &writer->data, &writer->size);
  jpeg->image_width = image->width;
  jpeg->image_height = image->height;
  jpeg->input_components = image->format.colors;
  jpeg->in_color_space = image->format.colors == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults (jpeg);
  jpeg_set_quality (jpeg, quality, TRUE);

  /* Colour keeps its full resolution, or cut edges would bleed. */
  jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
  jpeg->optimize_coding = TRUE;
  set_density (jpeg, image->metadata.dpi);
  jpeg_start_compress (jpeg, TRUE);
  write_marker (jpeg, 1, SC_EXIF_PREFIX, sizeof SC_EXIF_PREFIX, image->metadata.exif);
  write_marker (jpeg, 1, SC_XMP_PREFIX, sizeof SC_XMP_PREFIX, image->metadata.xmp);
  write_marker (jpeg, 13, NULL, 0, writer->iptc);
  if (image->profile != NULL)
    jpeg_write_icc_profile (jpeg, g_bytes_get_data (image->profile, NULL),
                            g_bytes_get_size (image->profile));
  for (int y = 0; y < image->height; y++)
    {
      JSAMPROW row = (JSAMPROW) g_bytes_get_data (image->samples, NULL)
                     + sc_index (0, y, image->width * image->format.colors);

      jpeg_write_scanlines (jpeg, &row, 1);
    }
  jpeg_finish_compress (jpeg);
  return TRUE;
}

gboolean
sc_write_jpeg (const ScImage *image, int quality, GOutputStream *stream, char **detail)
{
  g_autoptr (GBytes) iptc =
      image->metadata.iptc != NULL ? sc_iptc_to_marker (image->metadata.iptc) : NULL;
  Writer writer = { .iptc = iptc };
  gboolean written = FALSE;

  writer.jpeg.err = jpeg_std_error (&writer.errors);
  writer.errors.error_exit = on_error;
  if (write_jpeg (&writer, image, quality))
    written = g_output_stream_write_all (stream, writer.data, writer.size, NULL, NULL, NULL);
  else
    {
      if (writer.errors.msg_code != JERR_OUT_OF_MEMORY)
        writer.errors.format_message ((j_common_ptr) &writer.jpeg,
                                      *detail = g_malloc0 (JMSG_LENGTH_MAX));

      /* The buffer may have moved, and only this tells where to. */
      if (writer.jpeg.dest != NULL)
        writer.jpeg.dest->term_destination (&writer.jpeg);
    }
  free (writer.data);
  jpeg_destroy_compress (&writer.jpeg);
  return written;
}
