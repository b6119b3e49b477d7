#include "app/formats/image/color-space.h"

#include <lcms2.h>
#include <math.h>
#include <string.h>

#define D65 0.3127, 0.3290
#define UNSPECIFIED 2

static const struct
{
  int code;
  double xy[8];
} known_primaries[] = {
  { 1, { D65, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06 } },
  { 4, { 0.310, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08 } },
  { 5, { D65, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06 } },
  { 6, { D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070 } },
  { 7, { D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070 } },
  { 8, { 0.310, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049 } },
  { 9, { D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046 } },
  { 11, { 0.314, 0.351, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060 } },
  { 12, { D65, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060 } },
  { 22, { D65, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077 } },
};

ScColorSpace
sc_color_space_srgb (void)
{
  ScColorSpace space = { 0 };

  memcpy (space.xy, known_primaries[0].xy, sizeof space.xy);
  return space;
}

gboolean
sc_color_space_is_srgb (const ScColorSpace *space)
{
  for (int i = 0; i < 8; i++)
    if (fabs (space->xy[i / 2][i % 2] - known_primaries[0].xy[i]) > 0.002)
      return FALSE;
  return space->gamma == 0 || fabs (space->gamma - 2.2) < 0.05;
}

gboolean
sc_color_space_from_cicp (int primaries, int transfer, ScColorSpace *space)
{
  /* Video's curves are shown as sRGB's, as they are on the web. */
  static const double gammas[] = { [4] = 2.2, [5] = 2.8, [8] = 1.0, [17] = 2.6 };

  *space = sc_color_space_srgb ();
  space->gamma = (gsize) transfer < G_N_ELEMENTS (gammas) ? gammas[transfer] : 0;
  for (gsize i = 0; i < G_N_ELEMENTS (known_primaries); i++)
    if (known_primaries[i].code == primaries)
      {
        memcpy (space->xy, known_primaries[i].xy, sizeof space->xy);
        return TRUE;
      }
  return primaries == UNSPECIFIED;
}

gboolean
sc_cicp_is_hdr (int transfer)
{
  return transfer == 16 || transfer == 18;
}

GBytes *
sc_color_space_to_profile (const ScColorSpace *space, int colors)
{
  const double (*xy)[2] = space->xy;
  cmsToneCurve *curve =
      space->gamma != 0
          ? cmsBuildGamma (NULL, space->gamma)
          : cmsBuildParametricToneCurve (
              NULL, 4, (const double[]){ 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045 });
  cmsHPROFILE profile = colors == 1
                            ? cmsCreateGrayProfile (cmsD50_xyY (), curve)
                            : cmsCreateRGBProfile (&(cmsCIExyY){ xy[0][0], xy[0][1], 1 },
                                                   &(cmsCIExyYTRIPLE){ { xy[1][0], xy[1][1], 1 },
                                                                       { xy[2][0], xy[2][1], 1 },
                                                                       { xy[3][0], xy[3][1], 1 } },
                                                   (cmsToneCurve *[]){ curve, curve, curve });
  cmsUInt32Number size = 0;

  cmsFreeToneCurve (curve);
  if (profile == NULL)
    return NULL;
  cmsSaveProfileToMem (profile, NULL, &size);

  cmsICCHeader *saved = g_malloc0 (MAX (size, sizeof *saved));

  cmsSaveProfileToMem (profile, saved, &size);
  cmsCloseProfile (profile);

  /* Without the time of day, the same input gives the same file. */
  saved->date = (cmsDateTimeNumber){ GUINT16_TO_BE (2000), GUINT16_TO_BE (1), GUINT16_TO_BE (1) };
  return g_bytes_new_take (saved, size);
}
