/* HEIC and AVIF. Through libvips, turned images fail to load and deep ones come out too dark. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/readers.h"
#include "app/formats/metadata/exif.h"
#include "app/io/cursor.h"

#ifdef SC_HAVE_HEIF

#include "app/formats/image/heif-support.h"

/* The contents of the first box of that type. The cursor overruns in a truncated file. */
static ScCursor
find_box (ScCursor *boxes, const char *type)
{
  while (boxes->left >= 8)
    {
      ScCursor start = *boxes;
      guint64 size = sc_cursor_number (boxes, 4);
      ScCursor name = sc_cursor_take (boxes, 4);

      size = size == 1 ? sc_cursor_number (boxes, 8) : size == 0 ? start.left : size;

      ScCursor contents = sc_cursor_take (boxes, size - (start.left - boxes->left));

      if (sc_cursor_match (&name, type, 4))
        return contents;
    }
  return (ScCursor){ 0 };
}

static gint64
count_frames (GBytes *contents)
{
  static const char *const path[] = { "moov", "trak", "mdia", "minf", "stbl", "stsz" };
  ScCursor box = sc_cursor_new (contents);

  for (gsize i = 0; i < G_N_ELEMENTS (path); i++)
    box = find_box (&box, path[i]);
  sc_cursor_take (&box, 8);
  return (gint64) sc_cursor_number (&box, 4);
}

/* libheif calls whatever is newer than itself invalid. So only a file that is cut short, or whose
 * pixels do not decode, is called damaged. */
static gboolean
succeeded (struct heif_error status, const ScReading *reading, GError **error)
{
  ScCursor file = sc_cursor_new (reading->contents);

  if (status.code == heif_error_Ok)
    return TRUE;
  find_box (&file, "mdat");
  if (file.overrun || status.subcode == heif_suberror_End_of_data
      || status.code == heif_error_Decoder_plugin_error)
    return sc_reading_fail_damaged (reading, status.message, error);
  if (status.code == heif_error_Memory_allocation_error
      && status.subcode != heif_suberror_Security_limit_exceeded)
    return sc_fail_memory (error);
  if (status.subcode != heif_suberror_Unsupported_codec && heif_get_version_number () < 0x01120000)
    return sc_fail (error,
                    _ ("libheif %s cannot read this %s file. Photos from recent iPhones need "
                       "libheif 1.18 or newer (%s)"),
                    heif_get_version (), reading->format, status.message);
  return sc_reading_fail_unsupported (reading, status.message, error);
}

/* Our own limits are checked before a pixel is decoded. */
static void
raise_limits (HeifContext *context)
{
#if LIBHEIF_HAVE_VERSION(1, 19, 0)
  struct heif_security_limits *limits = heif_context_get_security_limits (context);

  limits->max_image_size_pixels = (guint64) SC_MAX_MEGAPIXELS * 2000000;
  limits->max_memory_block_size = limits->max_image_size_pixels * 8;
  limits->max_items = limits->max_children_per_box = 1 << 20;
#if LIBHEIF_HAVE_VERSION(1, 20, 0)
  limits->max_total_memory = 0;
#endif
#else
  heif_context_set_maximum_image_size_limit (context, G_MAXINT);
#endif
}

static ScImage *
read_pixels (const ScReading *reading, HeifHandle *handle, GError **error)
{
  gboolean alpha = heif_image_handle_has_alpha_channel (handle),
           deep = heif_image_handle_get_luma_bits_per_pixel (handle) > 8;
  enum heif_chroma layout =
      !deep ? (alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB)
      : G_BYTE_ORDER == G_BIG_ENDIAN
          ? (alpha ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE)
          : (alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE);
  g_autoptr (HeifImage) decoded = NULL;

  if (!sc_reading_check_size (reading, heif_image_handle_get_width (handle),
                              heif_image_handle_get_height (handle), error)
      || !succeeded (heif_decode_image (handle, &decoded, heif_colorspace_RGB, layout, NULL),
                     reading, error))
    return NULL;

  /* The handle may give the size before a quarter turn. */
  ScImage *image = sc_image_allocate (heif_image_get_width (decoded, heif_channel_interleaved),
                                      heif_image_get_height (decoded, heif_channel_interleaved),
                                      deep ? SC_SAMPLE_U16 : SC_SAMPLE_U8, 3, alpha, error);

  if (image == NULL)
    return NULL;

  int stride = 0;
  const guint8 *rows = heif_image_get_plane_readonly (decoded, heif_channel_interleaved, &stride);
  gsize row_size = sc_sample_format_pixel_size (&image->format) * image->width;

  for (int y = 0; y < image->height; y++)
    memcpy ((guint8 *) sc_image_edit_samples (image) + y * row_size, rows + sc_index (0, y, stride),
            row_size);
  if (deep)
    sc_image_widen (image, (1 << heif_image_handle_get_luma_bits_per_pixel (handle)) - 1);
  if (heif_image_handle_is_premultiplied_alpha (handle))
    sc_image_unpremultiply (image, 3);
  return image;
}

static void
read_profile (HeifHandle *handle, ScImage *image)
{
  gsize size = heif_image_handle_get_raw_color_profile_size (handle);
  void *icc = g_malloc (size);
  g_autoptr (GBytes) profile = g_bytes_new_take (icc, size);
  struct heif_color_profile_nclx *nclx = NULL;

  if (size > 0 && heif_image_handle_get_raw_color_profile (handle, icc).code == heif_error_Ok)
    sc_image_offer_profile (image, profile);
  else if (heif_image_handle_get_nclx_color_profile (handle, &nclx).code == heif_error_Ok)
    {
      sc_image_offer_cicp (image, nclx->color_primaries, nclx->transfer_characteristics);
      heif_nclx_color_profile_free (nclx);
    }
}

static void
read_metadata (HeifHandle *handle, ScMetadata *metadata)
{
  heif_item_id ids[16];
  int count =
      heif_image_handle_get_list_of_metadata_block_IDs (handle, NULL, ids, G_N_ELEMENTS (ids));

  for (int i = 0; i < count; i++)
    {
      gsize size = heif_image_handle_get_metadata_size (handle, ids[i]);
      g_autofree guint8 *block = g_malloc (size);

      if (size == 0 || heif_image_handle_get_metadata (handle, ids[i], block).code != heif_error_Ok)
        continue;
      if (metadata->exif == NULL
          && g_strcmp0 (heif_image_handle_get_metadata_type (handle, ids[i]), "Exif") == 0)
        metadata->exif = sc_exif_new_from_box (block, size);
      else if (metadata->xmp == NULL
               && g_strcmp0 (heif_image_handle_get_metadata_content_type (handle, ids[i]),
                             "application/rdf+xml")
                      == 0)
        metadata->xmp = g_bytes_new (block, size);
    }
}

ScImage *
sc_read_heif (ScReading *reading, GError **error)
{
  g_autoptr (HeifContext) context = heif_context_alloc ();
  g_autoptr (HeifHandle) handle = NULL;
  GBytes *contents = reading->contents;
  int page = reading->options.page;

  raise_limits (context);
  if (!succeeded (heif_context_read_from_memory_without_copy (context,
                                                              g_bytes_get_data (contents, NULL),
                                                              g_bytes_get_size (contents), NULL),
                  reading, error))
    return NULL;

  int n_pages = heif_context_get_number_of_top_level_images (context);
  g_autofree heif_item_id *ids = g_new0 (heif_item_id, n_pages + 1);
  heif_item_id primary = 0;

  heif_context_get_list_of_top_level_image_IDs (context, ids, n_pages);
  heif_context_get_primary_image_ID (context, &primary);
  for (int i = 0; i < n_pages && page == 0; i++)
    if (ids[i] == primary)
      page = i + 1;
  page = MAX (page, 1);
  if (!sc_check_page (page, n_pages, error)
      || !succeeded (heif_context_get_image_handle (context, ids[page - 1], &handle), reading,
                     error))
    return NULL;

  ScImage *image = read_pixels (reading, handle, error);

  if (image == NULL)
    return NULL;
  image->page = page;
  image->n_pages = n_pages;
  read_profile (handle, image);
  read_metadata (handle, &image->metadata);
  sc_image_note_animation (image, count_frames (contents));
  return image;
}

#else

ScImage *
sc_read_heif (ScReading *reading, GError **error)
{
  sc_fail (error, _ ("This build cannot read %s files, because it was made without libheif"),
           reading->format);
  return NULL;
}

#endif
