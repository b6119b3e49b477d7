#include "app/formats/image/profile.h"

#include <lcms2.h>

#include "app/formats/image/color-space.h"

/* The many sRGB profiles in the wild differ by less than this many levels. */
#define SAME_WITHIN 1.0f

static cmsHPROFILE
open_profile (GBytes *profile)
{
  return profile != NULL
             ? cmsOpenProfileFromMem (g_bytes_get_data (profile, NULL), g_bytes_get_size (profile))
             : cmsCreate_sRGBProfile ();
}

/* Takes 1, 3 or 4 floats from 0 to 1, and gives 3. NULL if the profile is unusable. */
static cmsHTRANSFORM
open_transform (GBytes *profile, int colors, ScProfileTarget target)
{
  cmsHPROFILE from = open_profile (profile);
  if (from == NULL)
    return NULL;

  cmsHPROFILE to =
      target == SC_PROFILE_TO_LAB ? cmsCreateLab4Profile (NULL) : cmsCreate_sRGBProfile ();
  cmsHTRANSFORM transform =
      cmsCreateTransform (from,
                          colors == 1   ? TYPE_GRAY_FLT
                          : colors == 3 ? TYPE_RGB_FLT
                                        : TYPE_CMYK_FLT,
                          to, target == SC_PROFILE_TO_LAB ? TYPE_Lab_FLT : TYPE_RGB_FLT,
                          INTENT_RELATIVE_COLORIMETRIC, 0);
  cmsCloseProfile (from);
  cmsCloseProfile (to);
  return transform;
}

gboolean
sc_profile_suits (GBytes *profile, int colors)
{
  cmsHTRANSFORM transform = open_transform (profile, colors, SC_PROFILE_TO_LAB);

  if (transform == NULL)
    return FALSE;
  cmsDeleteTransform (transform);
  return TRUE;
}

static GBytes *
sample_lattice (GBytes *profile, ScProfileTarget target)
{
  int colors = profile != NULL && sc_profile_suits (profile, 1) ? 1 : 3;
  cmsHTRANSFORM transform = open_transform (profile, colors, target);
  g_autofree ScColor *lattice = g_new0 (ScColor, SC_LATTICE_NODES);
  float largest_change = 0;

  g_return_val_if_fail (transform != NULL, NULL);
  for (int node = 0; node < SC_LATTICE_NODES; node++)
    {
      int steps[3] = { node / SC_LATTICE_SIDE / SC_LATTICE_SIDE,
                       node / SC_LATTICE_SIDE % SC_LATTICE_SIDE, node % SC_LATTICE_SIDE };
      float input[3];

      for (int c = 0; c < 3; c++)
        input[c] = (float) steps[colors == 1 ? 1 : c] / (SC_LATTICE_SIDE - 1);
      cmsDoTransform (transform, input, lattice[node].v, 1);
      for (int c = 0; c < 3 && target == SC_PROFILE_TO_SRGB; c++)
        {
          /* Far outside the gamut the curve is steep, and would bend the cells next to it. */
          lattice[node].v[c] = 255.0f * sc_maxf (lattice[node].v[c], -0.1f);
          largest_change = sc_maxf (
              largest_change, fabsf (sc_clampf (lattice[node].v[c], 0, 255) - 255.0f * input[c]));
        }
    }
  cmsDeleteTransform (transform);

  if (target == SC_PROFILE_TO_SRGB && largest_change < SAME_WITHIN)
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&lattice), sizeof (ScColor[SC_LATTICE_NODES]));
}

static gpointer
sample_srgb_to_lab (gpointer data G_GNUC_UNUSED)
{
  return sample_lattice (NULL, SC_PROFILE_TO_LAB);
}

GBytes *
sc_profile_lattice (GBytes *profile, ScProfileTarget target)
{
  static GOnce srgb_to_lab = G_ONCE_INIT;

  if (profile != NULL)
    return sample_lattice (profile, target);
  return target == SC_PROFILE_TO_LAB ? g_bytes_ref (g_once (&srgb_to_lab, sample_srgb_to_lab, NULL))
                                     : NULL;
}

static void
convert (GBytes *profile, gboolean to_srgb, const ScSampleFormat *format, guint8 *samples,
         gsize pixels)
{
  int channels = sc_profile_suits (profile, 1) ? 1 : 3;
  cmsUInt32Number layout = COLORSPACE_SH (channels == 1 ? PT_GRAY : PT_RGB) | CHANNELS_SH (channels)
                           | EXTRA_SH (format->colors + format->has_alpha - channels)
                           | BYTES_SH (sc_sample_size (format->type))
                           | FLOAT_SH (format->type == SC_SAMPLE_FLOAT);
  ScColorSpace space = sc_color_space_srgb ();
  g_autoptr (GBytes) grey = channels == 1 ? sc_color_space_to_profile (&space, 1) : NULL;
  cmsHPROFILE own = open_profile (profile);
  cmsHPROFILE srgb = open_profile (grey);
  cmsHTRANSFORM transform = cmsCreateTransform (
      to_srgb ? own : srgb, layout, to_srgb ? srgb : own, layout, INTENT_RELATIVE_COLORIMETRIC,
      format->type == SC_SAMPLE_U16 ? cmsFLAGS_NOOPTIMIZE : 0);

  /* Some profiles lead only one way. */
  if (transform != NULL)
    {
      for (int c = 0; c < format->colors; c += channels)
        cmsDoTransform (transform, samples + c * sc_sample_size (format->type),
                        samples + c * sc_sample_size (format->type), pixels);
      cmsDeleteTransform (transform);
    }
  cmsCloseProfile (srgb);
  cmsCloseProfile (own);
}

void
sc_profile_convert_to_srgb (GBytes *profile, const ScSampleFormat *format, void *samples,
                            gsize pixels)
{
  convert (profile, TRUE, format, samples, pixels);
}

void
sc_profile_convert_from_srgb (GBytes *profile, const ScSampleFormat *format, void *samples,
                              gsize pixels)
{
  convert (profile, FALSE, format, samples, pixels);
}

ScColor
sc_profile_adopt_color (GBytes *profile, ScColor color)
{
  if (profile == NULL)
    return color;
  for (int c = 0; c < 3; c++)
    color.v[c] /= 255;
  convert (profile, FALSE, &(ScSampleFormat){ SC_SAMPLE_FLOAT, 3 }, (guint8 *) color.v, 1);
  for (int c = 0; c < 3; c++)
    color.v[c] = sc_clampf (255 * color.v[c], 0, 255);
  return color;
}

/* Measurements, which are stretched to be seen, are proportional to light as they are. */
const float *
sc_profile_measure_curve (const ScImage *image, float *curve)
{
  const float least_rise = 1e-4f;
  gboolean is_linear = sc_image_is_stretched (image) || sc_image_shows_measurements (image);
  int colors = image->profile != NULL && sc_profile_suits (image->profile, 1) ? 1 : 3;
  cmsHTRANSFORM transform =
      is_linear ? NULL : open_transform (image->profile, colors, SC_PROFILE_TO_LAB);

  for (int node = 0; node < SC_CURVE_NODES; node++)
    {
      float level = (float) node / (SC_CURVE_NODES - 1), lab[3];
      cmsCIEXYZ light = { .Y = level };

      if (transform != NULL)
        {
          cmsDoTransform (transform, (const float[]){ level, level, level }, lab, 1);
          cmsLab2XYZ (NULL, &light, &(cmsCIELab){ lab[0], 0, 0 });
        }
      curve[node] = sc_maxf (255 * (float) light.Y, node > 0 ? curve[node - 1] + least_rise : 0);
    }
  if (transform != NULL)
    cmsDeleteTransform (transform);
  return curve;
}

ScColor
sc_color_from_lab (float lightness, float a, float b)
{
  cmsHPROFILE lab = cmsCreateLab4Profile (NULL), srgb = cmsCreate_sRGBProfile ();
  cmsHTRANSFORM transform = cmsCreateTransform (lab, TYPE_Lab_FLT, srgb, TYPE_RGB_FLT,
                                                INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE);
  ScColor color = { 0 };

  cmsDoTransform (transform, (const float[]){ lightness, a, b }, color.v, 1);
  cmsDeleteTransform (transform);
  cmsCloseProfile (srgb);
  cmsCloseProfile (lab);
  for (int c = 0; c < 3; c++)
    color.v[c] = sc_clampf (255 * color.v[c], 0, 255);
  return color;
}
