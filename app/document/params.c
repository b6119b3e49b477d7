#include "config.h"

#include "app/document/params.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/error.h"

/* Where a flow's timestep slider ends, as a share of the stability bound. */
#define SAFE_SHARE 0.9

ScParams
sc_params_default (void)
{
  ScParams params;

  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    params.value[param] = sc_param_spec (param)->fallback;
  return params;
}

gboolean
sc_params_stage_is_on (const ScParams *params, ScStage stage)
{
  ScParam toggle = sc_stage_spec (stage)->toggle;

  return toggle == SC_N_PARAMS || params->value[toggle] != 0;
}

gboolean
sc_params_remove_hot_pixels (const ScParams *params)
{
  return sc_params_stage_is_on (params, SC_STAGE_DENOISE)
         && params->value[SC_PARAM_HOT_PIXELS] != 0;
}

/* A dithered mix is made of specks. */
gboolean
sc_params_dither (const ScParams *params)
{
  return params->value[SC_PARAM_DITHER] != 0 && params->value[SC_PARAM_DESPECKLE] <= 1;
}

gboolean
sc_params_method_uses (const ScParams *params, ScParam param)
{
  guint methods = sc_param_spec (param)->methods;

  return methods == 0 || (methods >> (int) params->value[SC_PARAM_METHOD] & 1) != 0;
}

gboolean
sc_params_use (const ScParams *params, ScParam param)
{
  const double *value = params->value;

  switch (param)
    {
    case SC_PARAM_BLUR:
      return value[SC_PARAM_BACKGROUND_KIND] == SC_BACKGROUND_BLUR;
    case SC_PARAM_SHADOW_OPACITY:
    case SC_PARAM_SHADOW_SOFTNESS:
      return value[SC_PARAM_SHADOW] != 0;
    case SC_PARAM_QUALITY:
      return sc_format_usual_quality ((ScFormat) value[SC_PARAM_FORMAT]) > 0;
    default:
      return sc_params_method_uses (params, param);
    }
}

gboolean
sc_params_stage_equal (const ScParams *one, const ScParams *other, ScStage stage)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_param_spec (param)->stage == stage && one->value[param] != other->value[param])
      return FALSE;
  return TRUE;
}

gboolean
sc_params_equal (const ScParams *one, const ScParams *other)
{
  for (ScStage stage = 0; stage < SC_N_STAGES; stage++)
    if (!sc_params_stage_equal (one, other, stage))
      return FALSE;
  return TRUE;
}

static char *
format_number (const char *format, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (g_ascii_formatd (text, sizeof text, format, value));
}

char *
sc_param_format (ScParam param, double value)
{
  const ScParamSpec *spec = sc_param_spec (param);

  if (spec->kind == SC_KIND_CHOICE)
    return g_strdup (spec->choices[(int) value].name);
  return spec->fallback == SC_AUTO && value == SC_AUTO ? g_strdup ("auto")
                                                       : format_number ("%.7g", value);
}

static gboolean
check_range (const ScParamSpec *spec, double value, GError **error)
{
  g_autofree char *text = format_number ("%.7g", value);
  g_autofree char *min = format_number ("%.7g", spec->min);
  g_autofree char *max = format_number ("%.7g", spec->max);

  if (spec->kind != SC_KIND_NUMBER && value != floor (value))
    return sc_fail_usage (error, _ ("“%s” is not a whole number"), text);
  return (value >= spec->min && value <= spec->max)
         || sc_fail_usage (error, _ ("%s is outside the range from %s to %s"), text, min, max);
}

gboolean
sc_param_check (ScParam param, double value, GError **error)
{
  return check_range (sc_param_spec (param), value, error);
}

static gboolean
parse_choice (const ScParamSpec *spec, const char *text, double *value, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (int i = 0; i <= (int) spec->max; i++)
    {
      if (g_ascii_strcasecmp (text, spec->choices[i].name) == 0)
        {
          *value = i;
          return TRUE;
        }
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", spec->choices[i].name);
    }
  return sc_fail_usage (error, _ ("“%s” is not one of %s"), text, names->str);
}

static gboolean
parse (const ScParamSpec *spec, const char *raw_text, double *value, GError **error)
{
  g_autofree char *text = g_strstrip (g_utf8_make_valid (raw_text, -1));

  if (spec->kind == SC_KIND_CHOICE)
    return parse_choice (spec, text, value, error);
  if (spec->fallback == SC_AUTO && g_ascii_strcasecmp (text, "auto") == 0)
    {
      *value = SC_AUTO;
      return TRUE;
    }

  char *end = NULL;
  double number = g_ascii_strtod (text, &end);
  const char *rest = end + strspn (end, " ");
  if (end == text || (*rest != '\0' && g_strcmp0 (rest, spec->unit) != 0) || !isfinite (number))
    return sc_fail_usage (error, _ ("“%s” is not a number"), text);
  if (!check_range (spec, number, error))
    return FALSE;

  *value = number;
  return TRUE;
}

gboolean
sc_param_parse (ScParam param, const char *text, double *value, GError **error)
{
  return parse (sc_param_spec (param), text, value, error);
}

gboolean
sc_param_parse_shown (ScParam param, const char *text, double *value, GError **error)
{
  const ScParamSpec *spec = sc_param_spec (param);
  ScParamSpec reciprocal = *spec;

  if (spec->scale != SC_SCALE_LOG_REVERSED)
    return parse (spec, text, value, error);

  reciprocal.min = 1 / spec->max;
  reciprocal.max = 1 / MAX (spec->min, 1e-6);
  if (!parse (&reciprocal, text, value, error))
    return FALSE;
  *value = *value == SC_AUTO ? SC_AUTO : CLAMP (1 / *value, spec->min, spec->max);
  return TRUE;
}

static ScParam
param_with_role (ScDenoiseMethod method, ScParamRole role)
{
  return sc_param_of_method (method, sc_denoise_find_role (method, role));
}

static gboolean
has_bound (ScDenoiseMethod method)
{
  return sc_denoise_spec (method)->timestep_bound != NULL;
}

static double
bound_of (ScDenoiseMethod method, const ScParams *params)
{
  double lambda = params->value[param_with_role (method, SC_ROLE_LAMBDA)];

  return sc_denoise_spec (method)->timestep_bound (MAX (lambda, 0));
}

gboolean
sc_params_check_timesteps (const ScParams *params, GError **error)
{
  ScDenoiseMethod method = (ScDenoiseMethod) params->value[SC_PARAM_METHOD];

  if (!has_bound (method))
    return TRUE;

  ScParam lambda = param_with_role (method, SC_ROLE_LAMBDA);
  double timestep = params->value[param_with_role (method, SC_ROLE_TIMESTEP)];
  g_autofree char *timestep_text = format_number ("%.7g", timestep);
  g_autofree char *lambda_text = sc_param_format (lambda, params->value[lambda]);
  g_autofree char *bound_text = format_number ("%.4g", bound_of (method, params));

  return timestep < bound_of (method, params)
         || sc_fail_usage (error,
                           _ ("The timestep %s is unstable: with lambda %s it must be under %s"),
                           timestep_text, lambda_text, bound_text);
}

void
sc_params_limit_timesteps (ScParams *params, const ScParams *resolved)
{
  for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
    if (has_bound (method))
      {
        double *timestep = &params->value[param_with_role (method, SC_ROLE_TIMESTEP)];

        *timestep = MIN (*timestep, SAFE_SHARE * bound_of (method, resolved));
      }
}

static void
slider_range (const ScParams *resolved, ScParam param, double *low, double *high)
{
  const ScParamSpec *spec = sc_param_spec (param);

  *low = spec->slider_min != 0 ? spec->slider_min : spec->min;
  *high = spec->slider_max != 0 ? spec->slider_max : spec->max;
  for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
    if (has_bound (method) && param == param_with_role (method, SC_ROLE_TIMESTEP))
      {
        *high = SAFE_SHARE * bound_of (method, resolved);
        *low = MIN (*low, *high / 10);
      }
}

double
sc_param_to_position (const ScParams *resolved, ScParam param, double value)
{
  double low, high;

  slider_range (resolved, param, &low, &high);
  value = CLAMP (value, low, high);
  switch (sc_param_spec (param)->scale)
    {
    case SC_SCALE_CUBIC:
      return cbrt ((value - low) / (high - low));
    case SC_SCALE_LOG:
      return log (value / low) / log (high / low);
    case SC_SCALE_LOG_REVERSED:
      return log (high / value) / log (high / low);
    default:
      return (value - low) / (high - low);
    }
}

double
sc_param_from_position (const ScParams *resolved, ScParam param, double position)
{
  const ScParamSpec *spec = sc_param_spec (param);
  double low, high, value;

  slider_range (resolved, param, &low, &high);
  if (spec->scale == SC_SCALE_LOG || spec->scale == SC_SCALE_LOG_REVERSED)
    value = low * pow (high / low, spec->scale == SC_SCALE_LOG ? position : 1 - position);
  else
    value =
        round (1000 * (low + (high - low) * pow (position, spec->scale == SC_SCALE_CUBIC ? 3 : 1)))
        / 1000;

  g_autofree char *three_digits = format_number ("%.3g", value);
  value = spec->kind == SC_KIND_NUMBER ? g_ascii_strtod (three_digits, NULL) : round (value) + 0.0;
  return CLAMP (value, low, high);
}
