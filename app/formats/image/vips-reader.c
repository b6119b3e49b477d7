#include "app/formats/image/vips-reader.h"

#include "app/error.h"
#include "app/formats/image/vips-support.h"
#include "app/formats/metadata/exif.h"
#include "app/formats/metadata/png-text.h"

/* Reads the header; pixels are decoded when they are asked for, top to bottom. */
static VipsImage *
open_lazily (const ScReading *reading, int page, VipsFailOn fail_on)
{
  gsize size = 0;
  const void *data = g_bytes_get_data (reading->contents, &size);
  VipsOperation *load = vips_operation_new (reading->loader);
  VipsImage *image = NULL;

  if (load == NULL)
    return NULL;
  if (g_str_has_suffix (reading->loader, "_buffer"))
    {
      VipsBlob *blob = vips_blob_new (NULL, data, size);

      g_object_set (load, "buffer", blob, NULL);
      vips_area_unref (VIPS_AREA (blob));
    }
  else
    {
      VipsSource *source = vips_source_new_from_memory (data, size);

      g_object_set (load, "source", source, "access", VIPS_ACCESS_SEQUENTIAL, NULL);
      g_object_unref (source);
    }
  g_object_set (load, "fail-on", fail_on, page > 1 ? "page" : NULL, page - 1, NULL);

  /* Each release gives more loaders limits of their own, which valid files exceed. */
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (load), "unlimited") != NULL)
    g_object_set (load, "unlimited", TRUE, NULL);
  if (vips_cache_operation_buildp (&load) == 0)
    g_object_get (load, "out", &image, NULL);
  vips_object_unref_outputs (VIPS_OBJECT (load));
  g_object_unref (load);
  return image;
}

static gboolean
is_lab (VipsImage *image)
{
  VipsInterpretation space = vips_image_get_interpretation (image);

  return space == VIPS_INTERPRETATION_LAB || space == VIPS_INTERPRETATION_LABQ
         || space == VIPS_INTERPRETATION_LABS;
}

/* Makes the image grey or RGB, and of one of our sample types. */
static VipsImage *
normalize (VipsImage *source)
{
  VipsBandFormat format = vips_image_get_format (source);
  VipsImage *normal = NULL;

  if (is_lab (source) || vips_image_get_interpretation (source) == VIPS_INTERPRETATION_CMYK)
    vips_colourspace (source, &normal, VIPS_INTERPRETATION_sRGB, NULL);
  else
    vips_cast (source, &normal,
               format == VIPS_FORMAT_UCHAR || format == VIPS_FORMAT_USHORT ? format
                                                                           : VIPS_FORMAT_FLOAT,
               NULL);
  return normal;
}

static GBytes *
get_blob (VipsImage *image, const char *name)
{
  const void *data = NULL;
  size_t size = 0;

  return vips_image_get_typeof (image, name) != 0
                 && vips_image_get_blob (image, name, &data, &size) == 0
             ? g_bytes_new (data, size)
             : NULL;
}

static void
read_png_texts (VipsImage *source, ScMetadata *metadata)
{
  g_auto (GStrv) fields = vips_image_get_fields (source);

  /* They are called png-comment-NUMBER-KEY. */
  for (GStrv field = fields; *field != NULL; field++)
    {
      g_auto (GStrv) words = g_strsplit (*field, "-", 4);
      const char *text = NULL;

      if (g_pattern_match_simple ("png-comment-*-*", *field)
          && vips_image_get_string (source, *field, &text) == 0)
        sc_png_text_read (words[3], text, metadata);
    }
}

static void
read_metadata (VipsImage *source, ScImage *image)
{
  g_autoptr (GBytes) profile = get_blob (source, VIPS_META_ICC_NAME);
  g_autoptr (GBytes) exif = get_blob (source, VIPS_META_EXIF_NAME);

  if (profile != NULL && !is_lab (source))
    sc_image_offer_profile (image, profile);
  if (exif != NULL)
    image->metadata.exif = sc_exif_new (g_bytes_get_data (exif, NULL), g_bytes_get_size (exif));
  image->metadata.xmp = get_blob (source, VIPS_META_XMP_NAME);
  read_png_texts (source, &image->metadata);
}

static ScImage *
fail_to_open (const ScReading *reading, GError **error)
{
  g_autofree char *detail = sc_vips_take_message ();

  if (strstr (detail, "memory") != NULL)
    sc_fail_memory (error);
  else if (vips_type_find ("VipsOperation", reading->loader) == 0
           || g_regex_match_simple ("support|too large|exceeds limit|policy", detail, 0, 0))
    sc_reading_fail_unsupported (reading, detail, error);
  else
    sc_reading_fail_damaged (reading, detail, error);
  return NULL;
}

static ScImage *
read_page (ScReading *reading, VipsFailOn fail_on, GError **error)
{
  int page = MAX (reading->options.page, 1);
  g_autoptr (ScVipsImage) first = open_lazily (reading, 1, fail_on);

  if (first == NULL)
    return fail_to_open (reading, error);
  if (!sc_check_page (page, vips_image_get_n_pages (first), error))
    return NULL;

  g_autoptr (ScVipsImage) source =
      page > 1 ? open_lazily (reading, page, fail_on) : g_object_ref (first);
  g_autoptr (ScVipsImage) normal = source != NULL ? normalize (source) : NULL;

  if (normal == NULL)
    return fail_to_open (reading, error);
  if (!sc_reading_check_size (reading, vips_image_get_width (normal),
                              vips_image_get_height (normal), error))
    return NULL;

  ScImage *image = sc_vips_fetch (normal, vips_image_get_bands (normal) % 2 == 0, error);

  if (image == NULL)
    return NULL;
  image->page = page;
  image->n_pages = vips_image_get_n_pages (first);
  reading->orientation = vips_image_get_orientation (source);
  read_metadata (source, image);
  return image;
}

ScImage *
sc_read_with_vips (ScReading *reading, GError **error)
{
  vips_error_clear ();

  g_autoptr (GError) problem = NULL;
  g_autoptr (ScImage) image = read_page (reading, VIPS_FAIL_ON_ERROR, &problem);

  if (!g_error_matches (problem, SC_ERROR, SC_ERROR_DAMAGED))
    {
      if (problem != NULL)
        g_propagate_error (error, g_steal_pointer (&problem));
      return g_steal_pointer (&image);
    }

  /* Opening it anyway is only offered where that works. */
  image = read_page (reading, VIPS_FAIL_ON_NONE, NULL);
  if (image == NULL)
    sc_reading_fail_damaged (reading, problem->message, error);
  else if (sc_reading_weigh_damage (reading, image, problem->message, error))
    return g_steal_pointer (&image);
  return NULL;
}
