/* ICC profiles, through lcms2. */
#pragma once

#include "app/document/image.h"
#include "gpu/finish/finish-ops.h"

typedef enum
{
  SC_PROFILE_TO_LAB,
  SC_PROFILE_TO_SRGB, /* on a 0-255 scale, and not clipped to it */
} ScProfileTarget;

/* Whether the profile is sound and describes this many colours. */
gboolean sc_profile_suits (GBytes *profile, int colors);

/* Samples the transform from `profile`, or from sRGB for NULL, as SC_LATTICE_NODES of ScColor.
 * Returns NULL for a transform that changes nothing. */
GBytes *sc_profile_lattice (GBytes *profile, ScProfileTarget target);

/* Both convert in place and leave alpha alone. A grey profile applies to each colour on its own. */
void sc_profile_convert_to_srgb (GBytes *profile, const ScSampleFormat *format, void *samples,
                                 gsize pixels);
void sc_profile_convert_from_srgb (GBytes *profile, const ScSampleFormat *format, void *samples,
                                   gsize pixels);
/* An sRGB color in working levels. `profile` may be NULL. */
ScColor sc_profile_adopt_color (GBytes *profile, ScColor color);

/* Fills in SC_CURVE_NODES of the image's tone curve, and returns them. */
const float *sc_profile_measure_curve (const ScImage *image, float *curve);

/* To sRGB, from Lab under D50. */
ScColor sc_color_from_lab (float lightness, float a, float b);
