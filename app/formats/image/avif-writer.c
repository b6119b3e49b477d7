/* AVIF through libheif, and whichever AV1 encoder that has. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/formats/image/writers.h"
#include "app/formats/metadata/exif.h"

#ifdef SC_HAVE_HEIF

#include "app/formats/image/heif-support.h"

/* Of 9. The usual 6 takes several times as long for a few percent. */
#define SPEED 8
/* From here on, color keeps its full resolution. */
#define FULL_CHROMA_QUALITY 80

typedef struct heif_encoder HeifEncoder;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifEncoder, heif_encoder_release)

static gboolean
check (struct heif_error error, char **detail)
{
  if (error.code != heif_error_Ok && error.code != heif_error_Memory_allocation_error)
    *detail = g_strdup (error.message);
  return error.code == heif_error_Ok;
}

static gboolean
fill (HeifImage *heif, const ScImage *image, char **detail)
{
  gsize row = image->width * sc_sample_format_pixel_size (&image->format);
  const guint8 *from = g_bytes_get_data (image->samples, NULL);
  int stride = 0;

  if (!check (heif_image_add_plane (heif, heif_channel_interleaved, image->width, image->height, 8),
              detail))
    return FALSE;

  guint8 *to = heif_image_get_plane (heif, heif_channel_interleaved, &stride);

  for (int y = 0; y < image->height; y++)
    memcpy (to + sc_index (0, y, stride), from + y * row, row);
  return image->profile == NULL
         || check (heif_image_set_raw_color_profile (heif, "prof",
                                                     g_bytes_get_data (image->profile, NULL),
                                                     g_bytes_get_size (image->profile)),
                   detail);
}

/* Encoders differ in their parameters, and one that lacks these does without. */
static void
tune (HeifEncoder *encoder, int quality)
{
  heif_encoder_set_lossy_quality (encoder, quality);
  heif_encoder_set_parameter_integer (encoder, "speed", SPEED);
  heif_encoder_set_parameter_integer (encoder, "threads", (int) MIN (g_get_num_processors (), 16));
  heif_encoder_set_parameter_integer (encoder, "alpha-quality", (quality + 100) / 2);
  heif_encoder_set_parameter_string (encoder, "chroma",
                                     quality >= FULL_CHROMA_QUALITY ? "444" : "420");
}

static gboolean
add_metadata (HeifContext *context, const HeifHandle *handle, const ScMetadata *metadata,
              char **detail)
{
  g_autoptr (GBytes) exif = sc_exif_with_dpi (metadata);

  return (exif == NULL
          || check (heif_context_add_exif_metadata (context, handle, g_bytes_get_data (exif, NULL),
                                                    (int) g_bytes_get_size (exif)),
                    detail))
         && (metadata->xmp == NULL
             || check (heif_context_add_XMP_metadata (context, handle,
                                                      g_bytes_get_data (metadata->xmp, NULL),
                                                      (int) g_bytes_get_size (metadata->xmp)),
                       detail));
}

static struct heif_error
on_write (HeifContext *context G_GNUC_UNUSED, const void *data, size_t size, void *stream)
{
  gboolean written = g_output_stream_write_all (stream, data, size, NULL, NULL, NULL);

  return (struct heif_error){ written ? heif_error_Ok : heif_error_Memory_allocation_error,
                              heif_suberror_Unspecified, "" };
}

gboolean
sc_write_avif (const ScImage *image, int quality, GOutputStream *stream, char **detail)
{
  g_autoptr (HeifContext) context = heif_context_alloc ();
  g_autoptr (HeifEncoder) encoder = NULL;
  g_autoptr (HeifImage) heif = NULL;
  g_autoptr (HeifHandle) handle = NULL;

  if (heif_context_get_encoder_for_format (context, heif_compression_AV1, &encoder).code
      != heif_error_Ok)
    {
      *detail = g_strdup (_ ("libheif has no AV1 encoder; install its aomenc plug-in"));
      return FALSE;
    }
  tune (encoder, quality);
  return check (heif_image_create (image->width, image->height, heif_colorspace_RGB,
                                   image->format.has_alpha ? heif_chroma_interleaved_RGBA
                                                           : heif_chroma_interleaved_RGB,
                                   &heif),
                detail)
         && fill (heif, image, detail)
         && check (heif_context_encode_image (context, heif, encoder, NULL, &handle), detail)
         && add_metadata (context, handle, &image->metadata, detail)
         && check (heif_context_write (context, &(struct heif_writer){ 1, on_write }, stream),
                   detail);
}

#else

gboolean
sc_write_avif (const ScImage *image G_GNUC_UNUSED, int quality G_GNUC_UNUSED,
               GOutputStream *stream G_GNUC_UNUSED, char **detail)
{
  *detail = g_strdup (_ ("this build of Seedcut has no libheif"));
  return FALSE;
}

#endif
