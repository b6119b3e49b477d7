/* Values of the settings in param-table.h. */
#pragma once

#include "app/document/param-table.h"

typedef struct
{
  double value[SC_N_PARAMS];
} ScParams;

ScParams sc_params_default (void);
gboolean sc_params_stage_is_on (const ScParams *params, ScStage stage);
gboolean sc_params_remove_hot_pixels (const ScParams *params);
gboolean sc_params_dither (const ScParams *params);
/* FALSE for the parameters of a denoiser other than the chosen one. */
gboolean sc_params_method_uses (const ScParams *params, ScParam param);
/* Whether the other settings leave it any effect. */
gboolean sc_params_use (const ScParams *params, ScParam param);
gboolean sc_params_equal (const ScParams *one, const ScParams *other);
gboolean sc_params_stage_equal (const ScParams *one, const ScParams *other, ScStage stage);

/* Reads a value as the command line spells it, whatever the locale, and checks its range. */
gboolean sc_param_parse (ScParam param, const char *text, double *value, GError **error);
/* The same for the number that the window shows. */
gboolean sc_param_parse_shown (ScParam param, const char *text, double *value, GError **error);
gboolean sc_param_check (ScParam param, double value, GError **error);
char *sc_param_format (ScParam param, double value);

/* Refuses a flow's timestep at or past its stability bound. An automatic lambda counts as the
 * smallest there is. */
gboolean sc_params_check_timesteps (const ScParams *params, GError **error);
/* Brings the timesteps in `params` back to where their sliders end under `resolved`. */
void sc_params_limit_timesteps (ScParams *params, const ScParams *resolved);

/* Between values and slider positions from 0 to 1. Values come back rounded for display. */
double sc_param_to_position (const ScParams *resolved, ScParam param, double value);
double sc_param_from_position (const ScParams *resolved, ScParam param, double position);
