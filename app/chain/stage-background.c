#include "config.h"

#include "app/chain/stage-background.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "app/error.h"
#include "app/formats/image/decode.h"
#include "app/formats/image/profile.h"

static const ScBuffer *
reduce (const ScBuffer *planes, ScBuffer **reduced, guint *made_from)
{
  ScRect size = sc_backing_reduce (sc_buffer_bounds (planes));

  if (*made_from != planes->serial)
    sc_buffer_take (reduced,
                    sc_pixels_shrink (planes, sc_buffer_bounds (planes), size.width, size.height));
  *made_from = planes->serial;
  return *reduced;
}

static ScBuffer *
make_color (const ScSourceStage *source, int rgb)
{
  gboolean is_grey = rgb % 0x010101 == 0 && source->planes->channels == 1;
  ScColor color = sc_profile_adopt_color (source->image->profile, sc_color_from_rgb (rgb));

  return sc_buffer_new_from_host (source->planes->device, 1, 1, is_grey ? 1 : 3, SC_ELEMENT (float),
                                  color.v);
}

/* On white where it is transparent, and in the color space of the source. */
static ScBuffer *
adopt_picture (const ScSourceStage *source, const ScImage *picture)
{
  ScDevice *device = source->planes->device;
  ScSampleFormat deep = sc_sample_format (SC_SAMPLE_U16, 3, FALSE);
  gsize pixels = (gsize) picture->width * picture->height;
  g_autoptr (ScBuffer) alpha = NULL, none = NULL;
  g_autoptr (ScBuffer) planes =
      sc_pixels_unpack (device, picture->width, picture->height, &picture->format,
                        g_bytes_get_data (picture->samples, NULL), &alpha);

  if (alpha == NULL && picture->profile == NULL && source->image->profile == NULL)
    return g_steal_pointer (&planes);

  g_autoptr (ScBuffer) flat =
      sc_pixels_pack (device, (ScPicture){ planes }, alpha, sc_buffer_bounds (planes),
                      sc_color_from_rgb (0xffffff), &deep);
  g_autofree void *samples = sc_buffer_download (flat);

  if (samples == NULL)
    return NULL;
  if (picture->profile != NULL)
    sc_profile_convert_to_srgb (picture->profile, &deep, samples, pixels);
  if (source->image->profile != NULL)
    sc_profile_convert_from_srgb (source->image->profile, &deep, samples, pixels);
  return sc_pixels_unpack (device, picture->width, picture->height, &deep, samples, &none);
}

static ScBuffer *
load_picture (const ScSourceStage *source, const char *path, GError **error)
{
  g_autoptr (ScImage) picture = path != NULL ? sc_image_load (path, NULL, error) : NULL;

  if (path == NULL)
    sc_fail (error, _ ("No picture is chosen for the background"));
  return picture != NULL ? adopt_picture (source, picture) : NULL;
}

/* Changes when the file is saved anew or removed. */
static guint
stamp_file (const char *path)
{
  GStatBuf status;

  if (path == NULL || g_stat (path, &status) != 0)
    return 0;
  return (guint) status.st_mtim.tv_sec ^ (guint) status.st_mtim.tv_nsec ^ (guint) status.st_size;
}

static ScBuffer *
make_blur (ScBackgroundStage *stage, const ScBackgroundInputs *inputs)
{
  float curve[SC_CURVE_NODES];

  if (inputs->alpha == NULL)
    return NULL;
  return sc_backing_blur (
      reduce (inputs->denoised, &stage->reduced_colors, &stage->reduced_colors_of),
      reduce (inputs->alpha, &stage->reduced_alpha, &stage->reduced_alpha_of),
      sc_profile_measure_curve (inputs->source->image, curve),
      inputs->params->value[SC_PARAM_BLUR] / 100);
}

static void
update_ground (ScBackgroundStage *stage, const ScBackgroundInputs *inputs)
{
  const ScSourceStage *source = inputs->source;
  ScBackgroundKind kind = (ScBackgroundKind) inputs->params->value[SC_PARAM_BACKGROUND_KIND];
  ScStageKey key = { { source->planes->serial } };

  key.params.value[SC_PARAM_BACKGROUND_KIND] = kind;
  if (kind == SC_BACKGROUND_PICTURE)
    key.serials[1] = stamp_file (inputs->background.picture);
  if (kind == SC_BACKGROUND_BLUR)
    {
      key.serials[1] = inputs->denoised->serial;
      key.serials[2] = sc_buffer_serial (inputs->alpha);
      key.params.value[SC_PARAM_BLUR] = inputs->params->value[SC_PARAM_BLUR];
    }
  if (sc_stage_key_equal (&key, &stage->ground_from) && stage->problem == NULL
      && stage->background.rgb == inputs->background.rgb
      && stage->background.picture == inputs->background.picture)
    return;

  g_clear_error (&stage->problem);
  sc_buffer_take (&stage->backing.ground,
                  kind == SC_BACKGROUND_COLOR  ? make_color (source, inputs->background.rgb)
                  : kind == SC_BACKGROUND_BLUR ? make_blur (stage, inputs)
                  : kind == SC_BACKGROUND_PICTURE
                      ? load_picture (source, inputs->background.picture, &stage->problem)
                      : NULL);
  stage->backing.fills_frame = kind == SC_BACKGROUND_PICTURE;
  stage->ground_from = key;
  stage->background = inputs->background;
}

static void
update_shadow (ScBackgroundStage *stage, const ScBackgroundInputs *inputs)
{
  const double *value = inputs->params->value;
  const ScBuffer *alpha = value[SC_PARAM_SHADOW] != 0 ? inputs->alpha : NULL;
  ScStageKey key = { { sc_buffer_serial (alpha) } };

  key.params.value[SC_PARAM_SHADOW_SOFTNESS] = value[SC_PARAM_SHADOW_SOFTNESS];
  if (alpha == NULL)
    sc_buffer_take (&stage->backing.shadow, NULL);
  else if (!sc_stage_key_equal (&key, &stage->shadow_from))
    sc_backing_cast_shadow (&stage->backing,
                            reduce (alpha, &stage->reduced_alpha, &stage->reduced_alpha_of),
                            sc_buffer_bounds (alpha), value[SC_PARAM_SHADOW_SOFTNESS] / 100);
  stage->backing.shadow_opacity = (float) value[SC_PARAM_SHADOW_OPACITY] / 100;
  stage->shadow_from = key;
}

void
sc_background_stage_run (ScBackgroundStage *stage, const ScBackgroundInputs *inputs)
{
  if (!sc_params_stage_is_on (inputs->params, SC_STAGE_BACKGROUND))
    {
      sc_background_stage_clear (stage);
      return;
    }
  update_ground (stage, inputs);
  update_shadow (stage, inputs);
}

void
sc_background_stage_clear (ScBackgroundStage *stage)
{
  sc_buffer_unref (stage->backing.ground);
  sc_buffer_unref (stage->backing.shadow);
  sc_buffer_unref (stage->reduced_colors);
  sc_buffer_unref (stage->reduced_alpha);
  g_clear_error (&stage->problem);
  *stage = (ScBackgroundStage){ 0 };
}
