#include "config.h"

#include "app/document/params.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "app/error.h"

/* clang-format off */
static const ScStageSpec stages[SC_N_STAGES] = {
  [SC_STAGE_CUT] = { "cut", N_("Cut Out"), SC_PARAM_CUT },
};

static const ScParamSpec specs[SC_N_PARAMS] = {
  [SC_PARAM_CUT] = {
    "cut", NULL, N_("Cut Out"), N_("Separate the object from the background"),
    .stage = SC_STAGE_CUT, .kind = SC_KIND_SWITCH, .max = 1, .fallback = 1,
  },
  [SC_PARAM_SMOOTHNESS] = {
    "smoothness", "smoothness", N_("Smoothness"), N_("Higher values give a shorter outline"),
    .stage = SC_STAGE_CUT, .kind = SC_KIND_NUMBER, .max = 20, .fallback = 1,
    .scale = SC_SCALE_CUBIC,
  },
  [SC_PARAM_LOCALITY] = {
    "locality", "locality", N_("Locality"),
    N_("How much nearness to a stroke counts; at 0 colour alone decides"),
    .stage = SC_STAGE_CUT, .kind = SC_KIND_NUMBER, .max = 10, .fallback = 1,
    .scale = SC_SCALE_CUBIC,
  },
  [SC_PARAM_KEEP_LOOSE_PARTS] = {
    "keep-loose-parts", "keep-loose-parts", N_("Keep Loose Parts"),
    N_("Keep parts of the object that touch no object stroke"),
    .stage = SC_STAGE_CUT, .kind = SC_KIND_SWITCH, .max = 1, .advanced = TRUE,
  },
};
/* clang-format on */

const ScParamSpec *
sc_param_spec (ScParam param)
{
  return &specs[param];
}

const ScStageSpec *
sc_stage_spec (ScStage stage)
{
  return &stages[stage];
}

ScParams
sc_params_default (void)
{
  ScParams params;

  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    params.value[param] = specs[param].fallback;
  return params;
}

gboolean
sc_params_stage_is_on (const ScParams *params, ScStage stage)
{
  return params->value[stages[stage].toggle] != 0;
}

gboolean
sc_params_stage_equal (const ScParams *one, const ScParams *other, ScStage stage)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (specs[param].stage == stage && one->value[param] != other->value[param])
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

gboolean
sc_param_parse (ScParam param, const char *raw_text, double *value, GError **error)
{
  const ScParamSpec *spec = &specs[param];
  g_autofree char *text = g_strstrip (g_utf8_make_valid (raw_text, -1));

  if (spec->kind == SC_KIND_CHOICE)
    return parse_choice (spec, text, value, error);

  char *end = NULL;
  double number = g_ascii_strtod (text, &end);
  if (end == text || *end != '\0' || !isfinite (number))
    return sc_fail_usage (error, _ ("“%s” is not a number"), text);
  if (spec->kind != SC_KIND_NUMBER && number != floor (number))
    return sc_fail_usage (error, _ ("“%s” is not a whole number"), text);
  if (number < spec->min || number > spec->max)
    {
      g_autofree char *min = sc_param_format (param, spec->min);
      g_autofree char *max = sc_param_format (param, spec->max);
      return sc_fail_usage (error, _ ("%s is outside the range from %s to %s"), text, min, max);
    }
  *value = number;
  return TRUE;
}

char *
sc_param_format (ScParam param, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (specs[param].kind == SC_KIND_CHOICE)
    return g_strdup (specs[param].choices[(int) value].name);
  return g_strdup (g_ascii_formatd (text, sizeof text, "%.6g", value));
}

static void
slider_range (const ScParams *params G_GNUC_UNUSED, ScParam param, double *low, double *high)
{
  *low = specs[param].min;
  *high = specs[param].max;
}

double
sc_param_to_position (const ScParams *params, ScParam param, double value)
{
  double low, high;

  slider_range (params, param, &low, &high);
  value = CLAMP (value, low, high);
  switch (specs[param].scale)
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

static double
round_to_three_digits (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.3g", value), NULL);
}

double
sc_param_from_position (const ScParams *params, ScParam param, double position)
{
  ScParamScale scale = specs[param].scale;
  double low, high, value;

  slider_range (params, param, &low, &high);
  if (scale == SC_SCALE_LOG || scale == SC_SCALE_LOG_REVERSED)
    value = low * pow (high / low, scale == SC_SCALE_LOG ? position : 1 - position);
  else
    value = round (1000 * (low + (high - low) * pow (position, scale == SC_SCALE_CUBIC ? 3 : 1)))
            / 1000;
  value = specs[param].kind == SC_KIND_NUMBER ? round_to_three_digits (value) : round (value);
  return CLAMP (value, specs[param].min, specs[param].max);
}
