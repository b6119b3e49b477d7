/* JPEG XL through libjxl. */

#include <gio/gio.h>
#include <jxl/encode.h>

#include "app/formats/image/jxl-support.h"
#include "app/formats/image/writers.h"
#include "app/formats/metadata/exif.h"

#define EFFORT 3
/* Butteraugli's distance grows by this for each point of quality under 100. */
#define DISTANCE_A_POINT 0.1f
#define WORKING_BYTES_A_SAMPLE 32

G_DEFINE_AUTOPTR_CLEANUP_FUNC (JxlEncoder, JxlEncoderDestroy)

static gboolean
describe (JxlEncoder *encoder, const ScImage *image, int quality)
{
  const ScSampleFormat *format = &image->format;
  JxlColorEncoding srgb;
  JxlBasicInfo info;

  JxlEncoderInitBasicInfo (&info);
  info.xsize = image->width;
  info.ysize = image->height;
  info.uses_original_profile = quality == 100;
  info.num_color_channels = format->colors;
  info.num_extra_channels = format->has_alpha;
  info.bits_per_sample = 8 * sc_sample_size (format->type);
  info.alpha_bits = format->has_alpha ? info.bits_per_sample : 0;
  JxlColorEncodingSetToSRGB (&srgb, format->colors == 1);
  return JxlEncoderSetBasicInfo (encoder, &info) == JXL_ENC_SUCCESS
         && (image->profile != NULL
                 ? JxlEncoderSetICCProfile (encoder, g_bytes_get_data (image->profile, NULL),
                                            g_bytes_get_size (image->profile))
                 : JxlEncoderSetColorEncoding (encoder, &srgb))
                == JXL_ENC_SUCCESS;
}

/* The box starts with `n_zeros` bytes. */
static gboolean
add_box (JxlEncoder *encoder, const char *type, gsize n_zeros, GBytes *contents)
{
  if (contents == NULL)
    return TRUE;

  gsize size = n_zeros + g_bytes_get_size (contents);
  g_autofree guint8 *box = g_malloc0 (size);

  memcpy (box + n_zeros, g_bytes_get_data (contents, NULL), size - n_zeros);
  return JxlEncoderAddBox (encoder, type, box, size, JXL_FALSE) == JXL_ENC_SUCCESS;
}

static gboolean
add_pixels (JxlEncoder *encoder, const ScImage *image, int quality)
{
  JxlEncoderFrameSettings *settings = JxlEncoderFrameSettingsCreate (encoder, NULL);
  JxlPixelFormat format = sc_jxl_pixel_format (&image->format);

  if (quality == 100)
    JxlEncoderSetFrameLossless (settings, JXL_TRUE);
  else
    JxlEncoderSetFrameDistance (settings, DISTANCE_A_POINT * (float) (100 - quality));
  JxlEncoderFrameSettingsSetOption (settings, JXL_ENC_FRAME_SETTING_EFFORT, EFFORT);
  return JxlEncoderAddImageFrame (settings, &format, g_bytes_get_data (image->samples, NULL),
                                  g_bytes_get_size (image->samples))
         == JXL_ENC_SUCCESS;
}

static gboolean
encode (const ScImage *image, int quality, GOutputStream *stream, char **detail)
{
  const ScMetadata *metadata = &image->metadata;
  g_autoptr (GBytes) exif = sc_exif_with_dpi (metadata);
  g_autoptr (ScJxlRunner) runner = sc_jxl_runner_new (image, WORKING_BYTES_A_SAMPLE);
  g_autoptr (JxlEncoder) encoder = JxlEncoderCreate (NULL);

  if (runner == NULL)
    return FALSE;
  JxlEncoderSetParallelRunner (encoder, JxlThreadParallelRunner, runner);
  if (exif != NULL || metadata->xmp != NULL)
    JxlEncoderUseBoxes (encoder);

  JxlEncoderStatus status = describe (encoder, image, quality) && add_box (encoder, "Exif", 4, exif)
                                    && add_box (encoder, "xml ", 0, metadata->xmp)
                                    && add_pixels (encoder, image, quality)
                                ? JXL_ENC_NEED_MORE_OUTPUT
                                : JXL_ENC_ERROR;

  JxlEncoderCloseInput (encoder);
  while (status == JXL_ENC_NEED_MORE_OUTPUT)
    {
      guint8 part[1 << 16], *end = part;
      size_t room = sizeof part;

      status = JxlEncoderProcessOutput (encoder, &end, &room);
      if (!g_output_stream_write_all (stream, part, end - part, NULL, NULL, NULL))
        return FALSE;
    }
  if (status != JXL_ENC_SUCCESS)
    *detail = g_strdup_printf ("libjxl error %d", JxlEncoderGetError (encoder));
  return status == JXL_ENC_SUCCESS;
}

/* One at a time, or each would count on the same free memory. libjxl has its own threads. */
gboolean
sc_write_jxl (const ScImage *image, int quality, GOutputStream *stream, char **detail)
{
  static GMutex lock;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return encode (image, quality, stream, detail);
}
