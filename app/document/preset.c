#include "app/document/preset.h"

gboolean
sc_preset_holds (ScParam param)
{
  ScStage stage = sc_param_spec (param)->stage;

  return stage == SC_STAGE_BACKGROUND || stage == SC_STAGE_EXPORT;
}

ScPreset
sc_preset_default (void)
{
  g_autoptr (ScDocument) blank = sc_document_new (NULL);

  return sc_preset_of (blank);
}

static void
copy_held (ScParams *to, const ScParams *from)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_preset_holds (param))
      to->value[param] = from->value[param];
}

ScPreset
sc_preset_of (const ScDocument *document)
{
  ScPreset preset = { sc_params_default (), document->background };

  copy_held (&preset.params, &document->params);
  return preset;
}

gboolean
sc_preset_equal (const ScPreset *one, const ScPreset *other)
{
  return sc_params_equal (&one->params, &other->params)
         && one->background.rgb == other->background.rgb
         && one->background.picture == other->background.picture;
}

void
sc_preset_adopt_stage (ScPreset *preset, const ScPreset *other, ScStage stage)
{
  for (ScParam param = 0; param < SC_N_PARAMS; param++)
    if (sc_param_spec (param)->stage == stage)
      preset->params.value[param] = other->params.value[param];
  if (stage == SC_STAGE_BACKGROUND)
    preset->background = other->background;
}

void
sc_preset_apply (const ScPreset *preset, ScDocument *document)
{
  copy_held (&document->params, &preset->params);
  document->background = preset->background;
}

ScBackgroundKind
sc_preset_get_background (const ScPreset *preset)
{
  return sc_params_stage_is_on (&preset->params, SC_STAGE_BACKGROUND)
             ? (ScBackgroundKind) preset->params.value[SC_PARAM_BACKGROUND_KIND]
             : SC_BACKGROUND_TRANSPARENT;
}

gboolean
sc_preset_has_shadow (const ScPreset *preset)
{
  return sc_params_stage_is_on (&preset->params, SC_STAGE_BACKGROUND)
         && preset->params.value[SC_PARAM_SHADOW] != 0;
}

gboolean
sc_preset_is_flat (const ScPreset *preset)
{
  return sc_preset_get_background (preset) <= SC_BACKGROUND_COLOR && !sc_preset_has_shadow (preset);
}

gboolean
sc_preset_may_pad (const ScPreset *preset)
{
  const double *value = preset->params.value;

  return (value[SC_PARAM_WIDTH] != SC_AUTO && value[SC_PARAM_HEIGHT] != SC_AUTO)
         || value[SC_PARAM_ASPECT] != SC_AUTO || value[SC_PARAM_MARGIN] > 0;
}

const char *
sc_preset_get_picture (const ScPreset *preset)
{
  return sc_preset_get_background (preset) == SC_BACKGROUND_PICTURE ? preset->background.picture
                                                                    : NULL;
}

int
sc_preset_get_quality (const ScPreset *preset, ScFormat format)
{
  const double *value = preset->params.value;

  return value[SC_PARAM_FORMAT] == format && value[SC_PARAM_QUALITY] != SC_AUTO
             ? (int) value[SC_PARAM_QUALITY]
             : sc_format_usual_quality (format);
}

void
sc_preset_set_format (ScPreset *preset, ScFormat format)
{
  if (preset->params.value[SC_PARAM_FORMAT] != format)
    preset->params.value[SC_PARAM_QUALITY] = SC_AUTO;
  preset->params.value[SC_PARAM_FORMAT] = format;
}

void
sc_preset_set_background (ScPreset *preset, ScBackgroundKind kind, gboolean shadow)
{
  double *value = preset->params.value;

  value[SC_PARAM_BACKGROUND] = kind != SC_BACKGROUND_TRANSPARENT || shadow;
  value[SC_PARAM_BACKGROUND_KIND] =
      value[SC_PARAM_BACKGROUND] != 0 ? kind : sc_param_spec (SC_PARAM_BACKGROUND_KIND)->fallback;
  value[SC_PARAM_SHADOW] = shadow;
}
