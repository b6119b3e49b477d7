/* HEIC and AVIF. Through libvips, turned images fail to load and deep ones come out too dark. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/decode-private.h"
#include "app/formats/image/profile.h"

#ifdef SC_HAVE_HEIF

#include <libheif/heif.h>

typedef struct heif_context HeifContext;
typedef struct heif_image_handle HeifHandle;
typedef struct heif_image HeifImage;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifContext, heif_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifHandle, heif_image_handle_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HeifImage, heif_image_release)

static gboolean
succeeded (struct heif_error status, const ScSignature *signature, GError **error)
{
  if (status.code == heif_error_Unsupported_feature)
    return sc_fail (error, _ ("This kind of %s file is not supported (%s)"), signature->name,
                    status.message);
  return status.code == heif_error_Ok || sc_fail_damaged (error, signature, status.message);
}

static ScImage *
read_pixels (const ScSignature *signature, HeifHandle *handle, GError **error)
{
  gboolean alpha = heif_image_handle_has_alpha_channel (handle),
           deep = heif_image_handle_get_luma_bits_per_pixel (handle) > 8;
  enum heif_chroma layout =
      !deep ? (alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB)
      : G_BYTE_ORDER == G_BIG_ENDIAN
          ? (alpha ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE)
          : (alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE);
  g_autoptr (HeifImage) decoded = NULL;

  if (!sc_check_image_size (heif_image_handle_get_width (handle),
                            heif_image_handle_get_height (handle), error)
      || !succeeded (heif_decode_image (handle, &decoded, heif_colorspace_RGB, layout, NULL),
                     signature, error))
    return NULL;

  /* The handle may give the size before a quarter turn. */
  ScImage *image = sc_image_allocate (heif_image_get_width (decoded, heif_channel_interleaved),
                                      heif_image_get_height (decoded, heif_channel_interleaved),
                                      deep ? SC_SAMPLE_U16 : SC_SAMPLE_U8, alpha ? 4 : 3, error);

  if (image == NULL)
    return NULL;

  int stride = 0;
  const guint8 *rows = heif_image_get_plane_readonly (decoded, heif_channel_interleaved, &stride);
  gsize row_size = sc_sample_format_pixel_size (&image->format) * image->width;

  for (int y = 0; y < image->height; y++)
    memcpy ((guint8 *) g_bytes_get_data (image->samples, NULL) + y * row_size,
            rows + sc_index (0, y, stride), row_size);
  if (deep)
    sc_image_widen (image, (1 << heif_image_handle_get_luma_bits_per_pixel (handle)) - 1);
  return image;
}

static void
read_profile (HeifHandle *handle, ScImage *image)
{
  gsize size = heif_image_handle_get_raw_color_profile_size (handle);
  g_autofree void *icc = g_malloc (size);
  struct heif_color_profile_nclx *nclx = NULL;

  if (size > 0 && heif_image_handle_get_raw_color_profile (handle, icc).code == heif_error_Ok)
    sc_image_offer_profile (image, icc, size);
  else if (heif_image_handle_get_nclx_color_profile (handle, &nclx).code == heif_error_Ok)
    {
      if (nclx->color_primaries != heif_color_primaries_ITU_R_BT_709_5
          && nclx->color_primaries != heif_color_primaries_unspecified)
        image->profile = sc_profile_from_primaries ((const float[]){
            nclx->color_primary_red_x, nclx->color_primary_red_y, nclx->color_primary_green_x,
            nclx->color_primary_green_y, nclx->color_primary_blue_x, nclx->color_primary_blue_y,
            nclx->color_primary_white_x, nclx->color_primary_white_y });
      if (nclx->transfer_characteristics == heif_transfer_characteristic_ITU_R_BT_2100_0_PQ
          || nclx->transfer_characteristics == heif_transfer_characteristic_ITU_R_BT_2100_0_HLG)
        sc_image_add_note (image,
                           _ ("The image has a high dynamic range, which is not tone-mapped."));
      heif_nclx_color_profile_free (nclx);
    }
}

/* The block starts with four bytes that say where its TIFF header is. */
static void
read_exif (HeifHandle *handle, ScImage *image)
{
  heif_item_id id = 0;
  gsize size = heif_image_handle_get_list_of_metadata_block_IDs (handle, "Exif", &id, 1) > 0
                   ? heif_image_handle_get_metadata_size (handle, id)
                   : 0;
  g_autofree guint8 *block = g_malloc (size);

  if (size > 4 && heif_image_handle_get_metadata (handle, id, block).code == heif_error_Ok)
    image->exif = g_bytes_new (block + 4, size - 4);
}

ScImage *
sc_decode_heif (const ScSignature *signature, GBytes *contents, int page, GError **error)
{
  g_autoptr (HeifContext) context = heif_context_alloc ();
  g_autoptr (HeifHandle) handle = NULL;

  heif_context_set_maximum_image_size_limit (context, G_MAXINT);
  if (!succeeded (heif_context_read_from_memory_without_copy (context,
                                                              g_bytes_get_data (contents, NULL),
                                                              g_bytes_get_size (contents), NULL),
                  signature, error))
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
      || !succeeded (heif_context_get_image_handle (context, ids[page - 1], &handle), signature,
                     error))
    return NULL;

  ScImage *image = read_pixels (signature, handle, error);

  if (image == NULL)
    return NULL;
  image->page = page;
  image->n_pages = n_pages;
  image->is_main_page = ids[page - 1] == primary;
  read_profile (handle, image);
  read_exif (handle, image);
  return image;
}

#else

ScImage *
sc_decode_heif (const ScSignature *signature, GBytes *contents G_GNUC_UNUSED,
                int page G_GNUC_UNUSED, GError **error)
{
  sc_fail (error, _ ("This build cannot read %s files, because it was made without libheif"),
           signature->name);
  return NULL;
}

#endif
