/* JPEG through libjpeg. libvips would write a rotation tag into every file. */

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

#include "app/formats/image/encode-private.h"

#define QUALITY 95

typedef struct
{
  struct jpeg_compress_struct jpeg;
  struct jpeg_error_mgr errors;
  jmp_buf on_error;
  unsigned char *data;
  unsigned long size;
} Writer;

static void
on_error (j_common_ptr jpeg)
{
  longjmp (((Writer *) jpeg)->on_error, 1);
}

static gboolean
write_jpeg (Writer *writer, const ScImage *image)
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
  jpeg_set_quality (jpeg, QUALITY, TRUE);

  /* Colour keeps its full resolution, or cut edges would bleed. */
  jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
  jpeg->optimize_coding = TRUE;
  jpeg_start_compress (jpeg, TRUE);
  if (image->exif != NULL)
    jpeg_write_marker (jpeg, JPEG_APP0 + 1, g_bytes_get_data (image->exif, NULL),
                       g_bytes_get_size (image->exif));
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

GBytes *
sc_jpeg_encode (const ScImage *image, char **detail)
{
  Writer writer = { 0 };
  GBytes *contents = NULL;

  writer.jpeg.err = jpeg_std_error (&writer.errors);
  writer.errors.error_exit = on_error;
  if (write_jpeg (&writer, image))
    contents = g_bytes_new_with_free_func (writer.data, writer.size, free, writer.data);
  else
    {
      *detail = g_malloc0 (JMSG_LENGTH_MAX);
      writer.errors.format_message ((j_common_ptr) &writer.jpeg, *detail);

      /* The buffer may have moved, and only this tells where to. */
      if (writer.jpeg.dest != NULL)
        writer.jpeg.dest->term_destination (&writer.jpeg);
      free (writer.data);
    }
  jpeg_destroy_compress (&writer.jpeg);
  return contents;
}
