#include "config.h"

#include "app/document/params.h"

#include <glib/gi18n-lib.h>

#include "gpu/matte/matte.h"
#include "gpu/palette/palette.h"

#define MAX_STEPS 100000

/* clang-format off */
static const ScStageSpec stages[SC_N_STAGES] = {
  [SC_STAGE_DENOISE] = { "denoise", SC_PARAM_DENOISE },
  [SC_STAGE_CUT] = { "cut", SC_PARAM_CUT },
  [SC_STAGE_EDGE] = { "edge", SC_PARAM_CUT },
  [SC_STAGE_COLORS] = { "palette", SC_PARAM_COLORS },
};

static const ScChoice methods[SC_N_DENOISE_METHODS] = {
  [SC_DENOISE_TV] = { "tv", N_("Total Variation") },
  [SC_DENOISE_DCT] = { "dct", N_("DCT (Best)") },
  [SC_DENOISE_DIFFUSION] = { "diffusion", N_("Diffusion") },
  [SC_DENOISE_TV_FLOW] = { "tv-flow", N_("TV Flow") },
};

static const ScChoice spaces[] = {
  [SC_SPACE_SRGB] = { "srgb", N_("sRGB") },
  [SC_SPACE_LAB] = { "lab", N_("Lab") },
};

static const ScChoice metrics[] = {
  [SC_METRIC_L2] = { "l2", N_("L2 (Means)") },
  [SC_METRIC_L1] = { "l1", N_("L1 (Medians)") },
};

#define DENOISER(method) \
  .stage = SC_STAGE_DENOISE, .methods = 1 << (method), .fallback = SC_AUTO
#define TIMESTEP(name, method) \
  name, "timestep", N_("Timestep"), N_("How far each step goes"), \
  DENOISER (method), .kind = SC_KIND_NUMBER, .min = 1e-6, .max = 1e6, .scale = SC_SCALE_LOG
#define STEPS(name, method) \
  name, "steps", N_("Steps"), N_("How many steps are taken"), \
  DENOISER (method), .kind = SC_KIND_INTEGER, .max = MAX_STEPS, .scale = SC_SCALE_LOG, \
  .slider_min = 1

static const ScParamSpec specs[SC_N_PARAMS] = {
  [SC_PARAM_DENOISE] = {
    "denoise", NULL, N_("Denoise"), N_("Remove noise before anything else"),
    .stage = SC_STAGE_DENOISE, .kind = SC_KIND_SWITCH, .max = 1,
  },
  [SC_PARAM_METHOD] = {
    "method", "denoise", N_("Method"), N_("How noise is removed"),
    .stage = SC_STAGE_DENOISE, .kind = SC_KIND_CHOICE,
    .choices = methods, .max = SC_N_DENOISE_METHODS - 1,
  },
  [SC_PARAM_TV_LAMBDA] = {
    "tv-lambda", "lambda", N_("Lambda"),
    N_("How closely the result keeps to the image; diffusion smooths by it instead"),
    DENOISER (SC_DENOISE_TV), .kind = SC_KIND_NUMBER, .min = 1e-6, .max = 1e4,
    .slider_min = 0.005, .slider_max = 2, .scale = SC_SCALE_LOG_REVERSED,
  },
  [SC_PARAM_TV_TIMESTEP] = {
    TIMESTEP ("tv-timestep", SC_DENOISE_TV), .slider_min = 0.05, .slider_max = 500,
  },
  [SC_PARAM_TV_STEPS] = { STEPS ("tv-steps", SC_DENOISE_TV), .slider_max = 500 },
  [SC_PARAM_TV_CHROMA] = {
    "tv-chroma", "chroma", N_("Color Smoothing"),
    N_("How much more color is smoothed than brightness"),
    DENOISER (SC_DENOISE_TV), .kind = SC_KIND_NUMBER, .min = 0.25, .max = 10,
    .scale = SC_SCALE_LOG, .advanced = TRUE,
  },
  [SC_PARAM_DCT_SIGMA] = {
    "dct-sigma", "sigma", N_("Sigma"), N_("The strength of the noise, in levels of 255"),
    DENOISER (SC_DENOISE_DCT), .kind = SC_KIND_NUMBER, .max = 255,
    .slider_min = 0.5, .slider_max = 100, .scale = SC_SCALE_LOG,
  },
  [SC_PARAM_DIFFUSION_LAMBDA] = {
    "diffusion-lambda", "lambda", N_("Lambda"), N_("Larger values smooth more"),
    DENOISER (SC_DENOISE_DIFFUSION), .kind = SC_KIND_NUMBER, .max = 1e4,
    .slider_min = 0.02, .slider_max = 100, .scale = SC_SCALE_LOG,
  },
  [SC_PARAM_DIFFUSION_TIMESTEP] = {
    TIMESTEP ("diffusion-timestep", SC_DENOISE_DIFFUSION), .slider_min = 1e-4,
  },
  [SC_PARAM_DIFFUSION_STEPS] = {
    STEPS ("diffusion-steps", SC_DENOISE_DIFFUSION), .slider_max = 2000,
  },
  [SC_PARAM_TV_FLOW_LAMBDA] = {
    "tv-flow-lambda", "lambda", N_("Lambda"), N_("Smaller values smooth more"),
    DENOISER (SC_DENOISE_TV_FLOW), .kind = SC_KIND_NUMBER, .max = 1e4,
    .slider_min = 0.001, .slider_max = 2, .scale = SC_SCALE_LOG_REVERSED,
  },
  [SC_PARAM_TV_FLOW_TIMESTEP] = {
    TIMESTEP ("tv-flow-timestep", SC_DENOISE_TV_FLOW), .slider_min = 1e-3,
  },
  [SC_PARAM_TV_FLOW_STEPS] = { STEPS ("tv-flow-steps", SC_DENOISE_TV_FLOW), .slider_max = 5000 },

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
    N_("How much nearness to a stroke counts; at 0 color alone decides"),
    .stage = SC_STAGE_CUT, .kind = SC_KIND_NUMBER, .max = 10, .fallback = 1,
    .scale = SC_SCALE_CUBIC,
  },
  [SC_PARAM_KEEP_LOOSE_PARTS] = {
    "keep-loose-parts", "keep-loose-parts", N_("Keep Loose Parts"),
    N_("Keep parts of the object that touch no object stroke"),
    .stage = SC_STAGE_CUT, .kind = SC_KIND_SWITCH, .max = 1, .advanced = TRUE,
  },
  [SC_PARAM_FILL_HOLES] = {
    "fill-holes", "fill-holes", N_("Fill Holes"),
    N_("Fill holes in the object that hold no background stroke"),
    .stage = SC_STAGE_CUT, .kind = SC_KIND_SWITCH, .max = 1, .advanced = TRUE,
  },

  [SC_PARAM_EDGE_WIDTH] = {
    "edge-width", "edge-width", N_("Edge Width"),
    N_("How far the soft edge may reach to either side of the cut; 0 is the hard cut"), N_("px"),
    .stage = SC_STAGE_EDGE, .kind = SC_KIND_INTEGER, .max = SC_MAX_EDGE_REACH, .fallback = SC_AUTO,
  },
  [SC_PARAM_GROW] = {
    "grow", "grow", N_("Grow"), N_("Move the outline outward; negative values shrink"), N_("px"),
    .stage = SC_STAGE_EDGE, .kind = SC_KIND_INTEGER,
    .min = -SC_MAX_EDGE_REACH, .max = SC_MAX_EDGE_REACH, .slider_min = -30, .slider_max = 30,
    .advanced = TRUE,
  },
  [SC_PARAM_CLEAN_FRINGE] = {
    "clean-fringe", "clean-fringe", N_("Clean Fringe"),
    N_("Remove the old background’s color from the soft edge"),
    .stage = SC_STAGE_EDGE, .kind = SC_KIND_SWITCH, .max = 1, .fallback = 1, .advanced = TRUE,
  },
  [SC_PARAM_INVERT] = {
    "invert", "invert", N_("Invert"), N_("Keep the background instead of the object"),
    .stage = SC_STAGE_EDGE, .kind = SC_KIND_SWITCH, .max = 1, .advanced = TRUE,
  },

  [SC_PARAM_COLORS] = {
    "colors", NULL, N_("Colors"), N_("Repaint the result with a small palette"),
    .stage = SC_STAGE_COLORS, .kind = SC_KIND_SWITCH, .max = 1,
  },
  [SC_PARAM_K] = {
    "k", "colors", N_("Number of Colors"), N_("How many colors the palette has"),
    .stage = SC_STAGE_COLORS, .kind = SC_KIND_INTEGER, .min = 1, .max = SC_MAX_COLORS,
    .fallback = 16, .scale = SC_SCALE_LOG,
  },
  [SC_PARAM_SPACE] = {
    "space", "space", N_("Color Space"), N_("Where colors are compared; Lab follows the eye"),
    .stage = SC_STAGE_COLORS, .kind = SC_KIND_CHOICE, .choices = spaces, .max = 1,
    .advanced = TRUE,
  },
  [SC_PARAM_METRIC] = {
    "metric", "metric", N_("Metric"), N_("How colors are compared; L1 minds outliers less"),
    .stage = SC_STAGE_COLORS, .kind = SC_KIND_CHOICE, .choices = metrics, .max = 1,
    .advanced = TRUE,
  },
  [SC_PARAM_DITHER] = {
    "dither", "dither", N_("Dither"), N_("Mix neighboring colors in a fine pattern"),
    .stage = SC_STAGE_COLORS, .kind = SC_KIND_SWITCH, .max = 1,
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
