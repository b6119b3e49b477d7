/* Every setting of the chain, declared once. Sliders, flags, project files and validation all read
 * the table in param-table.c, which takes in each denoiser's own. */
#pragma once

#include "gpu/denoise/denoise.h"

/* The value of a setting that is chosen from the image. */
#define SC_AUTO (-1.0)
/* For the window's new documents. A project that names no method has 0.1.0's. */
#define SC_WINDOW_DENOISER SC_DENOISE_BM3D

typedef enum
{
  SC_STAGE_DENOISE,
  SC_STAGE_CUT,
  SC_STAGE_EDGE,
  SC_STAGE_COLORS,
  SC_STAGE_BACKGROUND,
  SC_STAGE_FIND,   /* not of the chain: it gives the document objects; see app/count */
  SC_STAGE_EXPORT, /* nor is this: it shapes the file */
  SC_N_STAGES,
} ScStage;

typedef enum
{
  SC_PARAM_DENOISE,
  SC_PARAM_METHOD,
  SC_PARAM_OF_METHODS, /* the first of the denoisers' own; see sc_param_of_method() */
  SC_PARAM_HOT_PIXELS = SC_PARAM_OF_METHODS + SC_N_DENOISE_PARAMS,
  SC_PARAM_CUT,
  SC_PARAM_GUIDE,
  SC_PARAM_SMOOTHNESS,
  SC_PARAM_LOCALITY,
  SC_PARAM_KEEP_LOOSE_PARTS,
  SC_PARAM_FILL_HOLES,
  SC_PARAM_EDGE_WIDTH,
  SC_PARAM_GROW,
  SC_PARAM_CLEAN_FRINGE,
  SC_PARAM_INVERT,
  SC_PARAM_COLORS,
  SC_PARAM_K,
  SC_PARAM_SPACE,
  SC_PARAM_METRIC,
  SC_PARAM_DITHER,
  SC_PARAM_DESPECKLE,
  SC_PARAM_BACKGROUND,
  SC_PARAM_BACKGROUND_KIND,
  SC_PARAM_BLUR,
  SC_PARAM_SHADOW,
  SC_PARAM_SHADOW_OPACITY,
  SC_PARAM_SHADOW_SOFTNESS,
  SC_PARAM_FIND,
  SC_PARAM_SENSITIVITY,
  SC_PARAM_SPLITTING,
  SC_PARAM_MIN_AREA,
  SC_PARAM_MAX_AREA,
  SC_PARAM_DROP_BORDER,
  SC_PARAM_FORMAT,
  SC_PARAM_QUALITY,
  SC_PARAM_WIDTH,
  SC_PARAM_HEIGHT,
  SC_PARAM_ASPECT,
  SC_PARAM_CROP,
  SC_PARAM_MARGIN,
  SC_N_PARAMS,
} ScParam;

/* Each object has its own values of these. */
#define SC_FIRST_OBJECT_PARAM SC_PARAM_GUIDE
#define SC_N_OBJECT_PARAMS (SC_PARAM_FILL_HOLES + 1 - SC_FIRST_OBJECT_PARAM)

static inline gboolean
sc_param_is_per_object (ScParam param)
{
  return param >= SC_FIRST_OBJECT_PARAM && param < SC_FIRST_OBJECT_PARAM + SC_N_OBJECT_PARAMS;
}

typedef enum
{
  SC_GUIDE_COLORS,
  SC_GUIDE_SAM,
} ScGuideKind;

typedef enum
{
  SC_SPACE_SRGB,
  SC_SPACE_LAB,
} ScSpace;

typedef enum
{
  SC_BACKGROUND_TRANSPARENT,
  SC_BACKGROUND_COLOR,
  SC_BACKGROUND_BLUR,
  SC_BACKGROUND_PICTURE,
} ScBackgroundKind;

typedef enum
{
  SC_FORMAT_PNG,
  SC_FORMAT_TIFF,
  SC_FORMAT_JPEG,
  SC_FORMAT_WEBP,
  SC_FORMAT_GIF,
  SC_FORMAT_JXL,
  SC_FORMAT_AVIF,
  SC_FORMAT_SVG, /* of shapes, so no ScImage is encoded as it */
  SC_N_FORMATS,
} ScFormat;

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
  SC_SCALE_LOG_REVERSED, /* the window shows the reciprocal, which grows with the slider */
} ScParamScale;

typedef struct
{
  const char *name;
  const char *label;
} ScChoice;

/* Labels and help are marked for translation but not translated. */
typedef struct
{
  const char *name; /* unique; the key in project files */
  const char *flag; /* on the command line, where methods share theirs; may be NULL */
  const char *label;
  const char *help;
  const char *unit; /* may be NULL */
  ScStage stage;
  guint methods; /* a bit for each ScDenoiseMethod that uses it; 0 for all */
  ScParamRole role;
  ScParamKind kind;
  double min, max;
  double fallback;               /* may be SC_AUTO */
  double slider_min, slider_max; /* both 0 if the slider covers the whole range */
  const ScChoice *choices;       /* max + 1 of them */
  ScParamScale scale;
  gboolean advanced; /* shown under the panel's expander */
} ScParamSpec;

typedef struct
{
  const char *name;
  ScParam toggle;       /* the switch that turns the stage on; SC_N_PARAMS if it always is */
  gboolean needs_marks; /* it also takes strokes, a box or a mask to run */
} ScStageSpec;

const ScParamSpec *sc_param_spec (ScParam param);
const ScStageSpec *sc_stage_spec (ScStage stage);
/* The parameter with that key in project files, or SC_N_PARAMS. */
ScParam sc_param_find (const char *name);
/* A method's parameters follow one another, in the order of its descriptor. */
ScParam sc_param_of_method (ScDenoiseMethod method, int index);

/* What an automatic quality stands for, or 0 if the format has none to choose. */
int sc_format_usual_quality (ScFormat format);
