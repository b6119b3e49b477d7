#include "config.h"

#include "app/cli/finishing.h"

#include <glib/gi18n.h>

#include "app/error.h"
#include "app/export/framing.h"
#include "app/export/presets.h"
#include "app/io/io.h"

static const char *
typed_for (const ScOptions *options, ScParam param)
{
  const char *flag = sc_param_spec (param)->flag;

  return flag != NULL && sc_preset_holds (param) ? g_hash_table_lookup (options->settings, flag)
                                                 : NULL;
}

/* A picture is the first of the outputs. */
static ScOutputRequest *
find_picture (const ScOptions *options)
{
  ScOutputRequest *first = (ScOutputRequest *) options->outputs->data;

  return options->outputs->len > 0 && sc_export_kind_spec (first->spec.kind)->is_picture ? first
                                                                                         : NULL;
}

/* A flag that was typed, other than --crop and --background; or NULL. */
static const char *
find_shaping_flag (const ScOptions *options)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (typed_for (options, param) != NULL)
      return sc_param_spec (param)->flag;
  return options->preset_name != NULL ? "preset"
         : options->size != NULL      ? "size"
         : options->aspect != NULL    ? "aspect"
         : options->no_crop           ? "no-crop"
                                      : NULL;
}

static gboolean
name_flag (const char *flag, GError **error)
{
  g_prefix_error (error, "--%s: ", flag);
  return FALSE;
}

static gboolean
parse_background (const char *text, ScBackgroundKind *kind, ScBackground *background,
                  GError **error)
{
  g_autofree char *path = g_canonicalize_filename (text, NULL),
                  *shown = g_filename_display_name (text);
  ScColor color = { 0 };

  if (sc_color_parse (text, &color))
    {
      *kind = SC_BACKGROUND_COLOR;
      background->rgb = sc_color_to_rgb (color);
    }
  else if (g_ascii_strcasecmp (text, "blur") == 0)
    *kind = SC_BACKGROUND_BLUR;
  else if (g_ascii_strcasecmp (text, "none") == 0 || g_ascii_strcasecmp (text, "transparent") == 0)
    *kind = SC_BACKGROUND_TRANSPARENT;
  else if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      *kind = SC_BACKGROUND_PICTURE;
      background->picture = g_intern_string (path);
    }
  else
    return sc_fail_usage (error,
                          _ ("--background: “%s” is not a hex color such as #3584e4, blur, none, "
                             "or a file that exists"),
                          shown);
  return TRUE;
}

static gboolean
apply_params (const ScOptions *options, ScStage stage, ScParams *params, GError **error)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_param_spec (param)->stage == stage && typed_for (options, param) != NULL
        && !sc_param_parse (param, typed_for (options, param), &params->value[param], error))
      return name_flag (sc_param_spec (param)->flag, error);
  return TRUE;
}

/* Tuning the blur or the shadow asks for it. */
static gboolean
apply_background (const ScOptions *options, ScPreset *preset, GError **error)
{
  const char *shadow = typed_for (options, SC_PARAM_SHADOW);
  gboolean tunes_blur = typed_for (options, SC_PARAM_BLUR) != NULL,
           tunes_shadow = typed_for (options, SC_PARAM_SHADOW_OPACITY) != NULL
                          || typed_for (options, SC_PARAM_SHADOW_SOFTNESS) != NULL,
           has_shadow = shadow != NULL ? g_str_equal (shadow, "1")
                                       : tunes_shadow || sc_preset_has_shadow (preset);
  ScBackgroundKind kind = tunes_blur ? SC_BACKGROUND_BLUR : sc_preset_get_background (preset);

  if (options->background != NULL
      && !parse_background (options->background, &kind, &preset->background, error))
    return FALSE;
  if (tunes_blur && kind != SC_BACKGROUND_BLUR)
    return sc_fail_usage (error, _ ("%s needs %s"), "--blur", "--background blur");
  if (options->background != NULL || shadow != NULL || tunes_blur || tunes_shadow)
    sc_preset_set_background (preset, kind, has_shadow);
  return apply_params (options, SC_STAGE_BACKGROUND, &preset->params, error);
}

static gboolean
apply_frame (const ScOptions *options, ScParams *params, GError **error)
{
  double *value = params->value;

  if (options->crop || options->no_crop || typed_for (options, SC_PARAM_MARGIN) != NULL)
    value[SC_PARAM_CROP] = !options->no_crop;
  if (options->size != NULL && !sc_framing_parse_size (options->size, params, error))
    return name_flag ("size", error);
  if (options->aspect != NULL && !sc_framing_parse_aspect (options->aspect, params, error))
    return name_flag ("aspect", error);
  if (options->aspect != NULL && value[SC_PARAM_ASPECT] != SC_AUTO
      && value[SC_PARAM_WIDTH] != SC_AUTO && value[SC_PARAM_HEIGHT] != SC_AUTO)
    {
      if (options->size != NULL)
        return sc_fail_usage (error, _ ("%s does not go with %s"), "--aspect", "--size WxH");
      value[SC_PARAM_HEIGHT] = SC_AUTO;
    }
  return apply_params (options, SC_STAGE_EXPORT, params, error);
}

gboolean
sc_finishing_apply (const ScOptions *options, ScPreset *preset, GError **error)
{
  if (options->preset_name != NULL)
    *preset = options->preset;
  if (find_picture (options) != NULL)
    sc_preset_set_format (preset, find_picture (options)->spec.format);
  return apply_background (options, preset, error) && apply_frame (options, &preset->params, error);
}

gboolean
sc_finishing_is_lasting (const ScOptions *options)
{
  ScColor color;

  return find_picture (options) == NULL || find_shaping_flag (options) != NULL
         || (options->background != NULL && !sc_color_parse (options->background, &color));
}

static gboolean
check_in_use (const ScOptions *options, GError **error)
{
  const ScOutputRequest *picture = find_picture (options);
  const char *flag = options->crop                 ? "crop"
                     : options->background != NULL ? "background"
                                                   : find_shaping_flag (options);

  if (typed_for (options, SC_PARAM_QUALITY) != NULL
      && (picture == NULL || sc_format_usual_quality (picture->spec.format) == 0))
    return sc_fail_usage (error, _ ("--quality needs a picture as JPEG, WebP, AVIF or JPEG XL"));
  return flag == NULL || picture != NULL || options->save_project != NULL
         || sc_fail_usage (error, _ ("--%s needs %s"), flag, "--output");
}

gboolean
sc_finishing_prepare (ScOptions *options, const ScDocument *recipe, GError **error)
{
  ScOutputRequest *picture = find_picture (options);

  options->preset = recipe != NULL ? sc_preset_of (recipe) : sc_preset_default ();
  if (options->preset_name != NULL
      && !sc_presets_load (options->preset_name, &options->preset, error))
    return FALSE;

  ScPreset trial = options->preset;
  const ScFormatSpec *format = sc_format_spec ((ScFormat) trial.params.value[SC_PARAM_FORMAT]);

  if (picture != NULL && !options->has_format && !picture->spec.indexed
      && (picture->path == NULL || sc_is_standard_stream (picture->path))
      && !sc_export_adopt_name (&picture->spec, format->extensions[0], error))
    return FALSE;
  return sc_finishing_apply (options, &trial, error) && check_in_use (options, error);
}
