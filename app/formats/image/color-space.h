/* Color spaces that files give as numbers, and ICC profiles that say the same. */
#pragma once

#include <glib.h>

typedef struct
{
  double xy[4][2]; /* of white, red, green and blue */
  double gamma;    /* from samples to light; 0 is sRGB's curve */
} ScColorSpace;

ScColorSpace sc_color_space_srgb (void);
/* Whether it is sRGB as nearly as a writer without a profile could say. */
gboolean sc_color_space_is_srgb (const ScColorSpace *space);

/* From the numbers of ITU-T H.273. FALSE for unknown ones. */
gboolean sc_color_space_from_cicp (int primaries, int transfer, ScColorSpace *space);
gboolean sc_cicp_is_hdr (int transfer);

/* For one color or three. NULL if the numbers are unsound. */
GBytes *sc_color_space_to_profile (const ScColorSpace *space, int colors);
