#include "app/chain/stage.h"

ScStageKey
sc_stage_key (ScStage stage, const ScParams *params, const ScBuffer *const inputs[SC_STAGE_INPUTS])
{
  ScStageKey key = { 0 };

  for (int i = 0; i < SC_STAGE_INPUTS; i++)
    key.serials[i] = sc_buffer_serial (inputs[i]);
  for (ScParam param = 0; sc_params_stage_is_on (params, stage) && param < SC_N_PARAMS; param++)
    if (sc_param_spec (param)->stage == stage && sc_params_method_uses (params, param))
      key.params.value[param] = params->value[param];
  return key;
}

gboolean
sc_stage_key_equal (const ScStageKey *one, const ScStageKey *other)
{
  return memcmp (one->serials, other->serials, sizeof one->serials) == 0
         && sc_params_equal (&one->params, &other->params);
}
