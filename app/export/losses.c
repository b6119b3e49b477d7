#include "config.h"

#include "app/export/losses.h"

#include <glib/gi18n-lib.h>

#include "app/formats/image/writers.h"
#include "app/formats/metadata/carry.h"
#include "app/formats/metadata/exif.h"

static gboolean
is_too_long (GBytes *block)
{
  return block != NULL && g_bytes_get_size (block) > SC_LARGEST_JPEG_BLOCK;
}

static gboolean
loses_rights (const ScMetadata *carried, ScFormat format)
{
  g_autofree char *artist = sc_exif_get_text (carried->exif, SC_TAG_ARTIST),
                  *copyright = sc_exif_get_text (carried->exif, SC_TAG_COPYRIGHT);

  if (format == SC_FORMAT_JPEG)
    return is_too_long (carried->exif) || is_too_long (carried->xmp) || is_too_long (carried->iptc);
  return (format == SC_FORMAT_GIF || format == SC_FORMAT_SVG)
         && (artist != NULL || copyright != NULL || carried->xmp != NULL);
}

static gboolean
loses_dpi (const double dpi[2], ScFormat format)
{
  /* 72 and 96 are what programs write when nobody chose. */
  return ((format == SC_FORMAT_GIF || format == SC_FORMAT_SVG) && dpi[0] > 0 && dpi[0] != 72
          && dpi[0] != 96)
         || (format == SC_FORMAT_JPEG && MAX (dpi[0], dpi[1]) > G_MAXUINT16);
}

/* Whether the file's pixels may be others than the source's. */
static gboolean
composes (const ScPreset *preset)
{
  const double *value = preset->params.value;

  return !sc_preset_is_flat (preset) || value[SC_PARAM_WIDTH] != SC_AUTO
         || value[SC_PARAM_HEIGHT] != SC_AUTO || sc_preset_may_pad (preset);
}

char *
sc_export_describe_losses (const ScDocument *document, const ScPreset *preset,
                           const ScExportSpec *spec)
{
  const ScImage *source = document->image;
  gboolean is_picture = sc_export_kind_spec (spec->kind)->is_picture;

  if (!is_picture && spec->kind != SC_EXPORT_MASK && spec->kind != SC_EXPORT_MATTE)
    return NULL;

  ScMetadata carried = is_picture
                           ? sc_metadata_for_export (&source->metadata, 0, 0, spec->keep_location)
                           : sc_metadata_copy_geometry (&source->metadata, 0, 0);
  gboolean is_tiff = spec->format == SC_FORMAT_TIFF,
           has_unshown = is_picture && source->channel == 0
                         && sc_image_get_channels (source)->format.colors > 3;
  const struct
  {
    gboolean applies;
    const char *sentence;
  } losses[] = {
    { has_unshown && !is_tiff, _ ("Only the first three channels are written; TIFF holds all.") },
    { is_tiff && is_picture && composes (preset) && (has_unshown || carried.has_no_data),
      _ ("At another size or on a new background, only what is on show is written.") },
    { spec->format == SC_FORMAT_SVG && !sc_preset_is_flat (preset),
      _ ("SVG holds no shadow, and only a color as the background.") },
    { (carried.pixel_size[0] > 0 || document->scale.size[0] > 0) && !is_tiff,
      _ ("The pixel size is lost; TIFF holds it.") },
    { sc_metadata_is_on_map (&carried) && !is_tiff,
      _ ("The position on the map is lost; TIFF holds it.") },
    { carried.has_no_data && !is_tiff, _ ("The no-data value is lost; TIFF holds it.") },
    { loses_dpi (carried.dpi, spec->format), _ ("The resolution is lost; PNG and TIFF hold it.") },
    { loses_rights (&carried, spec->format),
      _ ("The author, rights and description are lost; PNG and TIFF hold them.") },
    { (is_tiff || spec->format == SC_FORMAT_GIF) && sc_exif_has_location (carried.exif),
      _ ("The camera’s location is lost; PNG and JPEG hold it.") },
  };
  g_autoptr (GString) note = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (losses); i++)
    if (losses[i].applies)
      g_string_append_printf (note, "%s%s", note->len > 0 ? " " : "", losses[i].sentence);
  sc_metadata_clear (&carried);
  return note->len > 0 ? g_strdup (note->str) : NULL;
}
