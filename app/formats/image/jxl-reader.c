/* JPEG XL through libjxl. libvips 8.14 reads neither its metadata nor its animations. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <jxl/decode.h>
#include <jxl/version.h>

#include "app/error.h"
#include "app/formats/image/jxl-support.h"
#include "app/formats/image/readers.h"
#include "app/formats/metadata/exif.h"

#define LARGEST_BOX (4 << 20)
#define WORKING_BYTES_A_SAMPLE 12

/* The color functions lost an unused argument. */
#if JPEGXL_NUMERIC_VERSION < JPEGXL_COMPUTE_NUMERIC_VERSION(0, 9, 0)
#define OF_PIXELS NULL, JXL_COLOR_PROFILE_TARGET_DATA
#else
#define OF_PIXELS JXL_COLOR_PROFILE_TARGET_DATA
#endif

G_DEFINE_AUTOPTR_CLEANUP_FUNC (JxlDecoder, JxlDecoderDestroy)

static JxlDecoder *
start_decoder (GBytes *contents, int events)
{
  JxlDecoder *decoder = JxlDecoderCreate (NULL);

  JxlDecoderSubscribeEvents (decoder, events);
  JxlDecoderSetDecompressBoxes (decoder, JXL_TRUE);
  JxlDecoderSetInput (decoder, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));
  return decoder;
}

/* The contents of a box, or NULL if there is none or it is too large to be a description. */
static GBytes *
read_box (GBytes *contents, const char *name)
{
  g_autoptr (JxlDecoder) decoder = start_decoder (contents, JXL_DEC_BOX);
  JxlBoxType type;

  while (JxlDecoderProcessInput (decoder) == JXL_DEC_BOX)
    if (JxlDecoderGetBoxType (decoder, type, JXL_TRUE) == JXL_DEC_SUCCESS
        && memcmp (type, name, sizeof type) == 0)
      {
        g_autofree guint8 *box = g_malloc (LARGEST_BOX);

        JxlDecoderSetBoxBuffer (decoder, box, LARGEST_BOX);

        gboolean fits = JxlDecoderProcessInput (decoder) != JXL_DEC_BOX_NEED_MORE_OUTPUT;
        gsize size = LARGEST_BOX - JxlDecoderReleaseBoxBuffer (decoder);

        return fits && size > 0 ? g_bytes_new (box, size) : NULL;
      }
  return NULL;
}

static int
count_frames (GBytes *contents)
{
  g_autoptr (JxlDecoder) decoder = start_decoder (contents, JXL_DEC_FRAME);
  int count = 0;

  while (JxlDecoderProcessInput (decoder) == JXL_DEC_FRAME)
    count++;
  return MAX (count, 1);
}

static gboolean
reach (JxlDecoder *decoder, JxlDecoderStatus wanted, const ScReading *reading, GError **error)
{
  JxlDecoderStatus status = JxlDecoderProcessInput (decoder);

  return status == wanted
         || sc_reading_fail_damaged (reading,
                                     status == JXL_DEC_NEED_MORE_INPUT
                                         ? _ ("it ends early")
                                         : _ ("libjxl cannot decode it"),
                                     error);
}

static void
read_profile (JxlDecoder *decoder, ScImage *image)
{
  JxlColorEncoding encoding = { 0 };
  size_t size = 0;

  /* A lossy file with an ICC profile would come out linear, which 8 bits cannot hold. */
  if (JxlDecoderGetColorAsEncodedProfile (decoder, OF_PIXELS, &encoding) == JXL_DEC_SUCCESS
      && encoding.transfer_function == JXL_TRANSFER_FUNCTION_LINEAR
      && image->format.type != SC_SAMPLE_FLOAT)
    {
      JxlColorEncoding curved = encoding;

      curved.transfer_function = JXL_TRANSFER_FUNCTION_SRGB;
      JxlDecoderSetPreferredColorProfile (decoder, &curved);
      JxlDecoderGetColorAsEncodedProfile (decoder, OF_PIXELS, &encoding);
    }
  if (encoding.transfer_function == JXL_TRANSFER_FUNCTION_PQ
      || encoding.transfer_function == JXL_TRANSFER_FUNCTION_HLG)
    sc_image_note_hdr (image);
  if (encoding.transfer_function == JXL_TRANSFER_FUNCTION_SRGB
      && (image->format.colors == 1
          || (encoding.primaries == JXL_PRIMARIES_SRGB
              && encoding.white_point == JXL_WHITE_POINT_D65)))
    return;
  JxlDecoderGetICCProfileSize (decoder, OF_PIXELS, &size);

  g_autofree guint8 *icc = g_malloc (size);
  g_autoptr (GBytes) profile =
      size > 0 && JxlDecoderGetColorAsICCProfile (decoder, OF_PIXELS, icc, size) == JXL_DEC_SUCCESS
          ? g_bytes_new (icc, size)
          : NULL;

  sc_image_offer_profile (image, profile);
}

static ScImage *
allocate (JxlDecoder *decoder, const JxlBasicInfo *info, const ScReading *reading, GError **error)
{
  JxlExtraChannelInfo extra;

  for (guint i = 0; JxlDecoderGetExtraChannelInfo (decoder, i, &extra) == JXL_DEC_SUCCESS; i++)
    if (extra.type == JXL_CHANNEL_BLACK)
      {
        sc_reading_fail_unsupported (reading, "CMYK", error);
        return NULL;
      }
  if (!sc_reading_check_size (reading, info->xsize, info->ysize, error))
    return NULL;
  return sc_image_allocate ((int) info->xsize, (int) info->ysize,
                            info->exponent_bits_per_sample > 0 || info->bits_per_sample > 16
                                ? SC_SAMPLE_FLOAT
                            : info->bits_per_sample > 8 ? SC_SAMPLE_U16
                                                        : SC_SAMPLE_U8,
                            (int) info->num_color_channels, info->alpha_bits > 0, error);
}

static gboolean
read_pixels (const ScReading *reading, ScImage *image, GError **error)
{
  g_autoptr (ScJxlRunner) runner = sc_jxl_runner_new (image, WORKING_BYTES_A_SAMPLE);
  g_autoptr (JxlDecoder) decoder =
      start_decoder (reading->contents, JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
  JxlPixelFormat format = sc_jxl_pixel_format (&image->format);

  if (runner == NULL)
    return sc_fail_memory (error);
  JxlDecoderSetParallelRunner (decoder, JxlThreadParallelRunner, runner);
  JxlDecoderSetKeepOrientation (decoder, JXL_TRUE);
  if (!sc_check_page (image->page, image->n_pages, error)
      || !reach (decoder, JXL_DEC_COLOR_ENCODING, reading, error))
    return FALSE;
  read_profile (decoder, image);
  JxlDecoderSkipFrames (decoder, image->page - 1);
  if (!reach (decoder, JXL_DEC_NEED_IMAGE_OUT_BUFFER, reading, error))
    return FALSE;
  JxlDecoderSetImageOutBuffer (decoder, &format, sc_image_edit_samples (image),
                               g_bytes_get_size (image->samples));
  return reach (decoder, JXL_DEC_FULL_IMAGE, reading, error);
}

ScImage *
sc_read_jxl (ScReading *reading, GError **error)
{
  g_autoptr (JxlDecoder) decoder = start_decoder (reading->contents, JXL_DEC_BASIC_INFO);
  JxlBasicInfo info;

  JxlDecoderSetKeepOrientation (decoder, JXL_TRUE);
  if (!reach (decoder, JXL_DEC_BASIC_INFO, reading, error))
    return NULL;
  JxlDecoderGetBasicInfo (decoder, &info);

  g_autoptr (ScImage) image = allocate (decoder, &info, reading, error);

  if (image == NULL)
    return NULL;
  image->page = MAX (reading->options.page, 1);
  image->n_pages = info.have_animation ? count_frames (reading->contents) : 1;
  if (!read_pixels (reading, image, error))
    return NULL;
  if (info.alpha_premultiplied)
    sc_image_unpremultiply (image, image->format.colors);

  g_autoptr (GBytes) exif = read_box (reading->contents, "Exif");

  if (exif != NULL)
    image->metadata.exif =
        sc_exif_new_from_box (g_bytes_get_data (exif, NULL), g_bytes_get_size (exif));
  image->metadata.xmp = read_box (reading->contents, "xml ");
  reading->orientation = (int) info.orientation;
  return g_steal_pointer (&image);
}
