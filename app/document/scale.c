#include "config.h"

#include "app/document/scale.h"

#include <glib/gi18n-lib.h>

#include "app/error.h"

#define SMALLEST_SIZE 1e-12
#define LARGEST_SIZE 1e12

ScScale
sc_scale_of_file (const ScMetadata *metadata)
{
  ScScale scale = { { metadata->pixel_size[0], metadata->pixel_size[1] } };

  g_strlcpy (scale.unit, metadata->unit, sizeof scale.unit);
  return scale;
}

void
sc_scale_write (const ScScale *scale, ScMetadata *metadata)
{
  if (scale->size[0] > 0)
    sc_metadata_set_pixel_size (metadata, scale->size[0], scale->size[1], scale->unit);
}

gboolean
sc_scale_parse (const char *text, ScScale *scale, GError **error)
{
  static const char *const units[] = { "pm", "nm", "um", "mm", "cm", "m", "km", "inch", NULL };
  g_autofree char *valid = g_utf8_make_valid (text, -1),
                  *plain = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKC),
                  *lower = g_utf8_strdown (plain, -1);
  /* A comma before three digits may mark thousands, so it is no decimal point there. */
  g_auto (GStrv) parts = g_regex_split_simple (
      "^\\s*(?![1-9]\\d{0,2},\\d{3}(?!\\d))(\\d*[.,]?\\d*(?:e[-+]?\\d+)?)\\s*(\\pL*)"
      "\\s*(?:/\\s*(?:px|pixel))?\\s*$",
      lower, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
  double size =
      g_strv_length (parts) >= 3 ? g_ascii_strtod (g_strdelimit (parts[1], ",", '.'), NULL) : 0;
  ScMetadata metadata = { 0 };

  if (!(size >= SMALLEST_SIZE && size <= LARGEST_SIZE))
    return sc_fail_usage (error, _ ("“%s” is not a length such as 0.65 µm"), valid);
  sc_metadata_set_pixel_size (&metadata, size, size,
                              *parts[2] == '\0'              ? "um"
                              : g_str_equal (parts[2], "in") ? "inch"
                                                             : parts[2]);
  if (!g_strv_contains (units, metadata.unit))
    {
      g_autofree char *known = g_strjoinv (", ", (char **) units);

      return sc_fail_usage (error, _ ("“%s” is not one of %s"), parts[2], known);
    }
  *scale = sc_scale_of_file (&metadata);
  return TRUE;
}

const char *
sc_scale_show_unit (const ScScale *scale)
{
  return scale->size[0] == 0 ? _ ("px") : g_str_equal (scale->unit, "um") ? "µm" : scale->unit;
}
