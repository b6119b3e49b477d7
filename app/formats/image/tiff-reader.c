/* TIFF through libtiff. libvips lacks many kinds of samples, and takes any extra one for alpha; it
 * is left the rarer color spaces. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"
#include "app/formats/image/readers.h"
#include "app/formats/image/tiff-samples.h"
#include "app/formats/image/tiff-stack.h"
#include "app/formats/image/tiff-tags.h"
#include "app/formats/image/vips-reader.h"
#include "app/formats/image/vips-support.h"

typedef struct
{
  ScReading *reading;
  ScTiffFile *file;
  ScTiffPage page;
  const guint *directories; /* one a channel */
  ScTiffLayout layout;      /* of the first */
  ScMetadata metadata;
  char *damage;
} Reader;

static gboolean
fail_damaged (const Reader *reader, GError **error)
{
  const char *problem = reader->file->problem;

  return sc_reading_fail_damaged (reader->reading,
                                  problem != NULL ? problem : _ ("a page is missing"), error);
}

static gboolean
open_directory (Reader *reader, guint directory, ScTiffLayout *layout, GError **error)
{
  ScTiffFile *file = reader->file;

  if (TIFFCurrentDirectory (file->tiff) != directory)
    {
      file->guessed_extra = FALSE;
      if (!TIFFSetDirectory (file->tiff, directory))
        return fail_damaged (reader, error);
    }
  *layout = sc_tiff_get_layout (file);
  g_clear_pointer (&file->problem, g_free);
  return sc_reading_check_size (reader->reading, layout->width, layout->height, error);
}

static gboolean
has_codec (const Reader *reader)
{
  return TIFFIsCODECConfigured (sc_tiff_get_short (reader->file, TIFFTAG_COMPRESSION, 1));
}

static gboolean
decode (Reader *reader, ScImage *image, int first_channel, gboolean *rounded, GError **error)
{
  ScTiffFile *file = reader->file;

  if (!sc_tiff_read_samples (file, &reader->layout, image, first_channel, rounded))
    return file->problem != NULL ? fail_damaged (reader, error) : sc_fail_memory (error);
  if (file->problem != NULL
      && g_regex_match_simple ("not (supported|implemented)|Unsupported", file->problem,
                               G_REGEX_RAW, 0))
    return sc_reading_fail_unsupported (reader->reading, file->problem, error);
  if (reader->damage == NULL)
    reader->damage = g_steal_pointer (&file->problem);
  return TRUE;
}

static gboolean
holds_plain_samples (const Reader *reader, ScSampleType *type)
{
  const ScTiffLayout *layout = &reader->layout;
  int photometric = layout->photometric;

  /* A channel's palette only says how ImageJ shows it. */
  return sc_tiff_layout_get_type (layout, type) && has_codec (reader)
         && (photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE
             || photometric == PHOTOMETRIC_RGB
             || (photometric == PHOTOMETRIC_PALETTE && reader->page.n_channels > 1)
             || (photometric == PHOTOMETRIC_SEPARATED && layout->n_colors >= 4
                 && layout->bits % 8 == 0 && *type != SC_SAMPLE_FLOAT));
}

static gboolean
read_channels (Reader *reader, ScImage *image, GError **error)
{
  gboolean rounded = FALSE;

  for (guint c = 0; c < reader->page.n_channels; c++)
    {
      ScTiffLayout layout = reader->layout;

      if (c > 0 && !open_directory (reader, reader->directories[c], &layout, error))
        return FALSE;
      layout.photometric = reader->layout.photometric;
      if (memcmp (&layout, &reader->layout, sizeof layout) != 0)
        return sc_reading_fail_unsupported (reader->reading,
                                            _ ("its channels differ in size or depth"), error);
      if (!decode (reader, image, (int) c, &rounded, error))
        return FALSE;
    }
  if (rounded)
    sc_image_add_note (image, _ ("Integers beyond 16,777,216 are rounded to 7 digits."));
  return TRUE;
}

static ScImage *
read_plain (Reader *reader, ScSampleType type, GError **error)
{
  const ScTiffLayout *layout = &reader->layout;
  gboolean has_alpha = layout->alpha >= 0;
  g_autoptr (GBytes) profile = sc_tiff_get_array (reader->file, TIFFTAG_ICCPROFILE, TIFF_ANY);
  g_autoptr (ScImage) image = sc_image_allocate (
      (int) layout->width, (int) layout->height, type,
      (int) reader->page.n_channels * layout->n_samples - has_alpha, has_alpha, error);

  reader->reading->orientation = sc_tiff_get_short (reader->file, TIFFTAG_ORIENTATION, 1);
  if (image == NULL)
    return NULL;
  image->metadata = reader->metadata;
  reader->metadata = (ScMetadata){ 0 };
  image->has_rgb = layout->n_colors >= 3 && layout->photometric >= PHOTOMETRIC_RGB;
  if (!read_channels (reader, image, error))
    return NULL;
  if (layout->is_premultiplied)
    sc_image_unpremultiply (image, layout->n_colors);
  if (layout->photometric == PHOTOMETRIC_SEPARATED)
    return sc_image_convert_cmyk (image, profile, error) ? g_steal_pointer (&image) : NULL;
  if (profile != NULL)
    sc_image_offer_profile (image, profile);
  return g_steal_pointer (&image);
}

/* libvips passes over damage, so libtiff looks first. What fails after that is not damage. */
static ScImage *
read_other (Reader *reader, GError **error)
{
  ScReading one_page = *reader->reading;
  g_autoptr (GError) problem = NULL;

  if (has_codec (reader) && !decode (reader, NULL, 0, NULL, error))
    return NULL;
  one_page.options = (ScLoadOptions){ .page = (int) reader->directories[0] + 1,
                                      .allow_damage = reader->damage != NULL };

  ScImage *image = sc_read_with_vips (&one_page, &problem);

  if (image != NULL)
    {
      reader->reading->orientation = one_page.orientation;
      g_clear_pointer (&image->note, g_free);
      sc_metadata_clear (&image->metadata);
      image->metadata = reader->metadata;
      image->metadata.has_no_data = FALSE;
      reader->metadata = (ScMetadata){ 0 };
    }
  else if (reader->damage != NULL || problem->code == SC_ERROR_NO_MEMORY)
    g_propagate_error (error, g_steal_pointer (&problem));
  else
    {
      g_autofree char *kind = g_strdup_printf (
          _ ("compression %d, photometric %d, sample format %d, %d bits"),
          sc_tiff_get_short (reader->file, TIFFTAG_COMPRESSION, 1), reader->layout.photometric,
          reader->layout.number_format, reader->layout.bits);

      sc_reading_fail_unsupported (reader->reading, kind, error);
    }
  return image;
}

static ScImage *
read_page (Reader *reader, GError **error)
{
  const ScTiffPage *page = &reader->page;
  ScSampleType type;

  if (!open_directory (reader, reader->directories[0], &reader->layout, error))
    return NULL;
  if (page->n_channels > 1 && reader->layout.n_samples > 1)
    reader->page.n_channels = 1;
  sc_tiff_read_tags (reader->file, page->pixel_size[0] == 0 ? page->unit : NULL, &reader->metadata);
  if (page->unit != NULL)
    sc_metadata_set_pixel_size (&reader->metadata, page->pixel_size[0], page->pixel_size[1],
                                page->unit);

  g_autoptr (ScImage) image = holds_plain_samples (reader, &type) ? read_plain (reader, type, error)
                                                                  : read_other (reader, error);

  return image != NULL && sc_reading_weigh_damage (reader->reading, image, reader->damage, error)
             ? g_steal_pointer (&image)
             : NULL;
}

/* Turns the number of a directory into those of its page and channel. */
static void
find_plane (const ScTiffStack *stack, ScLoadOptions *options)
{
  guint directory = options->page - 1;

  for (guint i = 0; i < stack->pages->len; i++)
    {
      const ScTiffPage *page = &g_array_index (stack->pages, ScTiffPage, i);

      for (guint c = 0; c < page->n_channels && page->n_channels > 1; c++)
        if (g_array_index (stack->directories, guint, page->first + c) == directory)
          {
            options->page = (int) i + 1;
            options->channel = (int) c + 1;
          }
    }
}

static gboolean
is_overview (const ScTiffFile *file, guint directory)
{
  guint32 kind = 0;

  return TIFFSetDirectory (file->tiff, directory)
         && TIFFGetField (file->tiff, TIFFTAG_SUBFILETYPE, &kind)
         && (kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
}

/* Maps and slides end in smaller copies and masks, which are pages only when asked for. */
static guint
count_directories (const ScReading *reading)
{
  g_autoptr (ScTiffFile) file = sc_tiff_file_read (reading->contents);
  guint all = file->tiff != NULL ? TIFFNumberOfDirectories (file->tiff) : 0, count = all;

  while (count > 1 && is_overview (file, count - 1))
    count--;
  return (guint) reading->options.page > count ? all : count;
}

static ScTiffStack *
read_stack (ScTiffFile *file, guint n_directories)
{
  const char *description = NULL;

  TIFFGetField (file->tiff, TIFFTAG_IMAGEDESCRIPTION, &description);
  return sc_tiff_stack_parse (description, MAX (n_directories, 1),
                              sc_tiff_get_short (file, TIFFTAG_SAMPLESPERPIXEL, 1) == 1);
}

ScImage *
sc_read_tiff (ScReading *reading, GError **error)
{
  g_autoptr (ScTiffFile) file = sc_tiff_file_read (reading->contents);
  Reader reader = { reading, file };

  if (file->tiff == NULL)
    {
      fail_damaged (&reader, error);
      return NULL;
    }

  g_autoptr (ScTiffStack) stack = read_stack (file, count_directories (reading));

  if (reading->options.page_is_plane)
    find_plane (stack, &reading->options);

  int page = MAX (reading->options.page, 1);

  if (!sc_check_page (page, (int) stack->pages->len, error))
    return NULL;
  reader.page = g_array_index (stack->pages, ScTiffPage, page - 1);
  reader.directories = &g_array_index (stack->directories, guint, reader.page.first);

  ScImage *image = read_page (&reader, error);

  sc_metadata_clear (&reader.metadata);
  g_free (reader.damage);
  if (image == NULL)
    return NULL;
  image->page = page;
  image->n_pages = (int) stack->pages->len;
  if (stack->is_partial)
    sc_image_add_note (image, _ ("The file describes a stack of more planes than it has pages."));
  return image;
}
