/* Every setting of the chain, declared once. Sliders, flags and validation all read this table. */
#pragma once

#include <glib.h>

typedef enum
{
  SC_STAGE_CUT,
  SC_N_STAGES,
} ScStage;

typedef enum
{
  SC_PARAM_CUT,
  SC_PARAM_SMOOTHNESS,
  SC_PARAM_LOCALITY,
  SC_PARAM_KEEP_LOOSE_PARTS,
  SC_N_PARAMS,
} ScParam;

typedef enum
{
  SC_KIND_SWITCH, /* 0 or 1 */
  SC_KIND_CHOICE, /* an index into `choices` */
  SC_KIND_INTEGER,
  SC_KIND_NUMBER,
} ScParamKind;

typedef enum
{
  SC_SCALE_LINEAR,
  SC_SCALE_CUBIC, /* like a logarithm, but starts at 0 */
  SC_SCALE_LOG,
  SC_SCALE_LOG_REVERSED,
} ScParamScale;

typedef struct
{
  const char *name;
  const char *label;
} ScChoice;

/* Labels and help are marked for translation but not translated. */
typedef struct
{
  const char *name; /* unique */
  const char *flag; /* on the command line; NULL if there is none */
  const char *label;
  const char *help;
  const char *unit; /* may be NULL */
  ScStage stage;
  ScParamKind kind;
  double min, max, fallback;
  ScParamScale scale;
  const ScChoice *choices; /* max + 1 of them */
  gboolean advanced;       /* shown under the panel's expander */
} ScParamSpec;

typedef struct
{
  double value[SC_N_PARAMS];
} ScParams;

typedef struct
{
  const char *name;
  const char *label;
  ScParam toggle; /* the switch that turns the stage on */
} ScStageSpec;

const ScParamSpec *sc_param_spec (ScParam param);
const ScStageSpec *sc_stage_spec (ScStage stage);

ScParams sc_params_default (void);
gboolean sc_params_stage_is_on (const ScParams *params, ScStage stage);
gboolean sc_params_equal (const ScParams *one, const ScParams *other);
gboolean sc_params_stage_equal (const ScParams *one, const ScParams *other, ScStage stage);

/* Reads a value as the command line spells it, whatever the locale, and checks its range. */
gboolean sc_param_parse (ScParam param, const char *text, double *value, GError **error);
char *sc_param_format (ScParam param, double value);

/* Between values and slider positions from 0 to 1. Values come back rounded for display. */
double sc_param_to_position (const ScParams *params, ScParam param, double value);
double sc_param_from_position (const ScParams *params, ScParam param, double position);
