/* JPEG through libjpeg. libvips cannot tell a warning of damage from a harmless one. */

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jerror.h>
#include <jpeglib.h>

#include "app/error.h"
#include "app/formats/image/readers.h"
#include "app/formats/image/vips-support.h"
#include "app/formats/metadata/exif.h"
#include "app/formats/metadata/iptc.h"
#include "app/formats/metadata/xmp.h"
#include "app/io/cursor.h"

#define UNIT_INCH 1
#define UNIT_CENTIMETER 2
/* Given 512 bytes or more, libjpeg-turbo takes a shortcut that passes over bad codes. */
#define BYTES_AT_A_TIME 500

typedef struct
{
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr errors;
  jmp_buf on_error;
  const guint8 *start;
  ScCursor rest;
  char damage[JMSG_LENGTH_MAX];
  ScImage *image;
  GBytes *profile;
  gboolean has_bad_profile;
} Reader;

static void
on_error (j_common_ptr jpeg)
{
  longjmp (((Reader *) jpeg)->on_error, 1);
}

static boolean
on_more_input (j_decompress_ptr jpeg)
{
  static const JOCTET end[] = { 0xff, JPEG_EOI };
  ScCursor *rest = &((Reader *) jpeg)->rest;
  ScCursor part = sc_cursor_take (rest, MIN (rest->left, BYTES_AT_A_TIME));

  if (part.left == 0)
    WARNMS (jpeg, JWRN_JPEG_EOF);
  jpeg->src->next_input_byte = part.left > 0 ? part.at : end;
  jpeg->src->bytes_in_buffer = part.left > 0 ? part.left : sizeof end;
  return TRUE;
}

/* Some cameras fill up their data with zeros. Anything else that is left over was misread. */
static gboolean
skipped_padding (const Reader *reader)
{
  const guint8 *at = reader->jpeg.src->next_input_byte;

  for (int left = reader->errors.msg_parm.i[0]; left > 0 && at > reader->start; left--)
    if (*--at != 0 && *at != 0xff)
      return FALSE;
  return TRUE;
}

static void
on_message (j_common_ptr jpeg, int level)
{
  Reader *reader = (Reader *) jpeg;
  int code = reader->errors.msg_code;

  reader->has_bad_profile |= code == JWRN_BOGUS_ICC;
  if (level >= 0 || reader->damage[0] != '\0' || code == JWRN_BOGUS_ICC || code == JWRN_JFIF_MAJOR
      || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL
      || (code == JWRN_EXTRANEOUS_DATA
          && (reader->jpeg.input_scan_number == 0 || skipped_padding (reader))))
    return;
  reader->errors.format_message (jpeg, reader->damage);
}

static void
read_markers (Reader *reader, ScMetadata *metadata)
{
  const struct jpeg_decompress_struct *jpeg = &reader->jpeg;
  JOCTET *profile = NULL;
  unsigned int size = 0;
  double per_inch = jpeg->density_unit == UNIT_INCH         ? 1
                    : jpeg->density_unit == UNIT_CENTIMETER ? 2.54
                                                            : 0;

  sc_metadata_set_dpi (metadata, jpeg->X_density * per_inch, jpeg->Y_density * per_inch);
  for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker != NULL; marker = marker->next)
    {
      ScCursor data = { marker->data, marker->data_length };

      if (metadata->exif == NULL && sc_cursor_match (&data, SC_EXIF_PREFIX, sizeof SC_EXIF_PREFIX))
        metadata->exif = sc_exif_new (data.at, data.left);
      else if (metadata->xmp == NULL
               && sc_cursor_match (&data, SC_XMP_PREFIX, sizeof SC_XMP_PREFIX))
        metadata->xmp = g_bytes_new (data.at, data.left);
      else if (metadata->iptc == NULL)
        metadata->iptc = sc_iptc_from_marker (data.at, data.left);
    }
  if (jpeg_read_icc_profile (&reader->jpeg, &profile, &size))
    reader->profile = g_bytes_new_with_free_func (profile, size, free, profile);
}

/* Returns FALSE if libjpeg gave up. The image, if there is one by then, has what was read. */
static gboolean
read_jpeg (Reader *reader, const ScReading *reading, GError **error)
{
  struct jpeg_decompress_struct *jpeg = &reader->jpeg;

  if (setjmp (reader->on_error))
    return FALSE;
  jpeg_create_decompress (jpeg);
  jpeg_mem_src (jpeg, reader->start, reader->rest.left);
  jpeg->src->fill_input_buffer = on_more_input;
  jpeg->src->bytes_in_buffer = 0;
  jpeg_save_markers (jpeg, JPEG_APP0 + 1, G_MAXUINT16);
  jpeg_save_markers (jpeg, JPEG_APP0 + 2, G_MAXUINT16);
  jpeg_save_markers (jpeg, JPEG_APP0 + 13, G_MAXUINT16);
  jpeg_read_header (jpeg, TRUE);
  if (!sc_reading_check_size (reading, jpeg->image_width, jpeg->image_height, error))
    return TRUE;
  reader->image = sc_image_allocate ((int) jpeg->image_width, (int) jpeg->image_height,
                                     SC_SAMPLE_U8, jpeg->num_components, FALSE, error);
  if (reader->image == NULL)
    return TRUE;
  read_markers (reader, &reader->image->metadata);
  jpeg_start_decompress (jpeg);
  while (jpeg->output_scanline < jpeg->output_height)
    {
      JSAMPROW row = (JSAMPROW) sc_image_edit_samples (reader->image)
                     + (gsize) jpeg->output_scanline * jpeg->output_width * jpeg->num_components;

      jpeg_read_scanlines (jpeg, &row, 1);
    }
  jpeg_finish_decompress (jpeg);
  return TRUE;
}

/* Returns TRUE if some rows were read before the failure. The others become black. */
static gboolean
recover (Reader *reader, const ScReading *reading, GError **error)
{
  int code = reader->errors.msg_code;
  char detail[JMSG_LENGTH_MAX];

  reader->errors.format_message ((j_common_ptr) &reader->jpeg, detail);
  if (code == JERR_OUT_OF_MEMORY)
    return sc_fail_memory (error);
  if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED || code == JERR_IMAGE_TOO_BIG
      || code == JERR_EMPTY_IMAGE || code == JERR_FRACT_SAMPLE_NOTIMPL
      || code == JERR_CONVERSION_NOTIMPL || code == JERR_NOT_COMPILED)
    return sc_reading_fail_unsupported (reading, detail, error);
  if (reader->image == NULL || reader->jpeg.output_scanline == 0)
    return sc_reading_fail_damaged (reading, detail, error);

  gsize size = g_bytes_get_size (reader->image->samples),
        done = size / reader->image->height * reader->jpeg.output_scanline;

  memset ((guint8 *) sc_image_edit_samples (reader->image) + done, 0, size - done);
  g_strlcpy (reader->damage, detail, sizeof reader->damage);
  return TRUE;
}

static gboolean
read_colors (Reader *reader, GError **error)
{
  ScImage *image = reader->image;
  guint8 *samples = sc_image_edit_samples (image);

  if (image->format.colors != 4)
    {
      if (reader->profile != NULL || reader->has_bad_profile)
        sc_image_offer_profile (image, reader->profile);
      return TRUE;
    }

  /* Photoshop stores inks inverted, and every other writer follows it. */
  for (gsize i = 0, size = g_bytes_get_size (image->samples); i < size; i++)
    samples[i] = 255 - samples[i];
  return sc_image_convert_cmyk (image, reader->profile, error);
}

ScImage *
sc_read_jpeg (ScReading *reading, GError **error)
{
  Reader reader = { .start = g_bytes_get_data (reading->contents, NULL),
                    .rest = sc_cursor_new (reading->contents) };

  reader.jpeg.err = jpeg_std_error (&reader.errors);
  reader.errors.error_exit = on_error;
  reader.errors.emit_message = on_message;

  gboolean ok = sc_check_page (reading->options.page, 1, error)
                && (read_jpeg (&reader, reading, error) || recover (&reader, reading, error))
                && reader.image != NULL
                && sc_reading_weigh_damage (reading, reader.image,
                                            reader.damage[0] != '\0' ? reader.damage : NULL, error)
                && read_colors (&reader, error);
  g_autoptr (ScImage) image = reader.image;

  jpeg_destroy_decompress (&reader.jpeg);
  g_bytes_unref (reader.profile);
  if (!ok)
    return NULL;
  reading->orientation = sc_exif_get_orientation (image->metadata.exif);
  return g_steal_pointer (&image);
}
