/* Every format but HEIF. */

#include "app/formats/image/decode-private.h"
#include "app/formats/image/vips-support.h"

/* Reads the header; pixels are decoded when they are asked for, top to bottom. */
static VipsImage *
open_lazily (const ScSignature *signature, GBytes *contents, int page)
{
  gsize size = 0;
  const void *data = g_bytes_get_data (contents, &size);
  VipsImage *image = NULL;

  if (g_str_has_suffix (signature->loader, "_buffer"))
    {
      VipsBlob *blob = vips_blob_new (NULL, data, size);

      vips_call (signature->loader, blob, &image, "fail_on", VIPS_FAIL_ON_ERROR, NULL);
      vips_area_unref (VIPS_AREA (blob));
    }
  else
    {
      VipsSource *source = vips_source_new_from_memory (data, size);

      vips_call (signature->loader, source, &image, "fail_on", VIPS_FAIL_ON_ERROR, "access",
                 VIPS_ACCESS_SEQUENTIAL, page > 1 ? "page" : NULL, page - 1, NULL);
      g_object_unref (source);
    }
  return image;
}

/* Replaces *image with the output of a libvips operation that returned `status`. */
static gboolean
advance (VipsImage **image, int status, VipsImage *const *output)
{
  if (status != 0)
    return FALSE;
  g_object_unref (*image);
  *image = *output;
  return TRUE;
}

static gboolean
is_lab (VipsInterpretation space)
{
  return space == VIPS_INTERPRETATION_LAB || space == VIPS_INTERPRETATION_LABQ
         || space == VIPS_INTERPRETATION_LABS;
}

/* Makes the image grey or RGB with at most one alpha, and of one of our sample types. */
static gboolean
normalize (VipsImage **image)
{
  VipsInterpretation space = vips_image_get_interpretation (*image);
  VipsImage *next = NULL;
  gboolean ok = TRUE;

  /* The depth stays, because libvips would not rescale alpha. */
  if (space == VIPS_INTERPRETATION_CMYK)
    ok = advance (image,
                  vips_icc_transform (*image, &next, "srgb", "embedded", TRUE, "input_profile",
                                      "cmyk", "intent", VIPS_INTENT_RELATIVE, "depth",
                                      vips_image_get_format (*image) == VIPS_FORMAT_USHORT ? 16 : 8,
                                      NULL),
                  &next);
  else if (is_lab (space))
    ok = advance (image, vips_colourspace (*image, &next, VIPS_INTERPRETATION_sRGB, NULL), &next);
  if (ok && vips_image_get_bands (*image) > 4)
    ok = advance (image, vips_extract_band (*image, &next, 0, "n", 3, NULL), &next);

  VipsBandFormat format = vips_image_get_format (*image);

  if (ok && format != VIPS_FORMAT_UCHAR && format != VIPS_FORMAT_USHORT)
    ok = advance (image, vips_cast (*image, &next, VIPS_FORMAT_FLOAT, NULL), &next);
  return ok;
}

static int
copy_rows (VipsRegion *region, VipsRect *area, void *samples)
{
  gsize row_size = VIPS_IMAGE_SIZEOF_LINE (region->im);

  for (int y = area->top; y < area->top + area->height; y++)
    memcpy ((guint8 *) samples + y * row_size, VIPS_REGION_ADDR (region, 0, y), row_size);
  return 0;
}

static ScImage *
fail (const ScSignature *signature, GError **error)
{
  g_autofree char *detail = sc_vips_take_message ();

  sc_fail_damaged (error, signature, detail);
  return NULL;
}

static ScImage *
read_pixels (const ScSignature *signature, VipsImage *source, GError **error)
{
  VipsBandFormat format = vips_image_get_format (source);
  g_autoptr (ScImage) image =
      sc_image_allocate (vips_image_get_width (source), vips_image_get_height (source),
                         format == VIPS_FORMAT_UCHAR    ? SC_SAMPLE_U8
                         : format == VIPS_FORMAT_USHORT ? SC_SAMPLE_U16
                                                        : SC_SAMPLE_FLOAT,
                         vips_image_get_bands (source), error);

  if (image != NULL
      && vips_sink_disc (source, copy_rows, (void *) g_bytes_get_data (image->samples, NULL)) != 0)
    return fail (signature, error);
  return g_steal_pointer (&image);
}

static ScImage *
read_upright (const ScSignature *signature, VipsImage *source, GError **error)
{
  g_autoptr (ScImage) stored = read_pixels (signature, source, error);

  if (stored == NULL || vips_image_get_orientation (source) == 1)
    return g_steal_pointer (&stored);

  g_autoptr (VipsImage) wrapped = sc_vips_wrap (stored);
  g_autoptr (VipsImage) upright = NULL;

  if (wrapped == NULL)
    return fail (signature, error);
  vips_image_set_int (wrapped, VIPS_META_ORIENTATION, vips_image_get_orientation (source));
  return vips_autorot (wrapped, &upright, NULL) == 0 ? read_pixels (signature, upright, error)
                                                     : fail (signature, error);
}

static gboolean
get_blob (VipsImage *image, const char *name, const void **data, size_t *size)
{
  return vips_image_get_typeof (image, name) != 0
         && vips_image_get_blob (image, name, data, size) == 0;
}

ScImage *
sc_decode_with_vips (const ScSignature *signature, GBytes *contents, int page, GError **error)
{
  vips_error_clear ();

  g_autoptr (VipsImage) source = open_lazily (signature, contents, 1);
  int n_pages = source != NULL ? vips_image_get_n_pages (source) : 0;

  if (source != NULL && !sc_check_page (page, n_pages, error))
    return NULL;
  if (source != NULL && page > 1)
    {
      g_object_unref (source);
      source = open_lazily (signature, contents, page);
    }
  if (source == NULL)
    return fail (signature, error);
  if (!sc_check_image_size (vips_image_get_width (source), vips_image_get_height (source), error))
    return NULL;

  VipsInterpretation space = vips_image_get_interpretation (source);
  ScImage *image =
      normalize (&source) ? read_upright (signature, source, error) : fail (signature, error);
  const void *data = NULL;
  size_t size = 0;

  if (image == NULL)
    return NULL;
  image->page = MAX (page, 1);
  image->n_pages = n_pages;
  image->is_main_page = page <= 1;
  if (space != VIPS_INTERPRETATION_CMYK && !is_lab (space)
      && get_blob (source, VIPS_META_ICC_NAME, &data, &size))
    sc_image_offer_profile (image, data, size);
  if (get_blob (source, VIPS_META_EXIF_NAME, &data, &size))
    image->exif = g_bytes_new (data, size);
  return image;
}
