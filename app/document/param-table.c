#include "config.h"

#include "app/document/param-table.h"

#include <glib/gi18n-lib.h>

#include "app/document/image.h"
#include "gpu/matte/matte.h"
#include "gpu/palette/palette.h"

#define MOST_PIXELS (SC_MAX_MEGAPIXELS * 1e6)

/* clang-format off */
static const ScStageSpec stages[SC_N_STAGES] = {
  [SC_STAGE_DENOISE] = { "denoise", SC_PARAM_DENOISE },
  [SC_STAGE_CUT] = { "cut", SC_PARAM_CUT, .needs_marks = TRUE },
  [SC_STAGE_EDGE] = { "edge", SC_PARAM_CUT, .needs_marks = TRUE },
  [SC_STAGE_COLORS] = { "palette", SC_PARAM_COLORS },
  [SC_STAGE_BACKGROUND] = { "background", SC_PARAM_BACKGROUND },
  [SC_STAGE_FIND] = { "find", SC_PARAM_FIND },
  [SC_STAGE_EXPORT] = { "export", SC_N_PARAMS },
};

static ScChoice methods[SC_N_DENOISE_METHODS];

static const ScChoice guides[] = {
  [SC_GUIDE_COLORS] = { "colors", N_("Colors") },
  [SC_GUIDE_SAM] = { "sam", N_("Objects") },
};

static const ScChoice spaces[] = {
  [SC_SPACE_SRGB] = { "srgb", N_("sRGB") },
  [SC_SPACE_LAB] = { "lab", N_("Lab") },
};

static const ScChoice metrics[] = {
  [SC_METRIC_L2] = { "l2", N_("L2 (Means)") },
  [SC_METRIC_L1] = { "l1", N_("L1 (Medians)") },
};

static const ScChoice backgrounds[] = {
  [SC_BACKGROUND_TRANSPARENT] = { "transparent", N_("Transparent") },
  [SC_BACKGROUND_COLOR] = { "color", N_("Color") },
  [SC_BACKGROUND_BLUR] = { "blur", N_("Blurred Original") },
  [SC_BACKGROUND_PICTURE] = { "picture", N_("Picture") },
};

static const ScChoice formats[] = {
  [SC_FORMAT_PNG] = { "png", "PNG" },
  [SC_FORMAT_TIFF] = { "tiff", "TIFF" },
  [SC_FORMAT_JPEG] = { "jpg", "JPEG" },
  [SC_FORMAT_WEBP] = { "webp", "WebP" },
  [SC_FORMAT_GIF] = { "gif", "GIF" },
  [SC_FORMAT_JXL] = { "jxl", "JPEG XL" },
  [SC_FORMAT_AVIF] = { "avif", "AVIF" },
  [SC_FORMAT_SVG] = { "svg", "SVG" },
};

/* add_method() fills in the denoisers. */
static ScParamSpec specs[SC_N_PARAMS] = {
  [SC_PARAM_DENOISE] = {
    "denoise", NULL, N_("Denoise"), N_("Remove noise before anything else"),
    .stage = SC_STAGE_DENOISE, .kind = SC_KIND_SWITCH, .max = 1,
  },
  [SC_PARAM_METHOD] = {
    "method", "denoise", N_("Method"), N_("How noise is removed"),
    .stage = SC_STAGE_DENOISE, .kind = SC_KIND_CHOICE,
    .choices = methods, .max = SC_N_DENOISE_METHODS - 1, .fallback = SC_DENOISE_TV,
  },
  [SC_PARAM_HOT_PIXELS] = {
    "remove-hot-pixels", "remove-hot-pixels", N_("Remove Hot Pixels"),
    N_("Replace lone pixels that are far brighter or darker than their neighbors"),
    .stage = SC_STAGE_DENOISE, .kind = SC_KIND_SWITCH, .max = 1,
  },

  [SC_PARAM_CUT] = {
    "cut", NULL, N_("Cut Out"), N_("Separate the object from the background"),
    .stage = SC_STAGE_CUT, .kind = SC_KIND_SWITCH, .max = 1, .fallback = 1,
  },
  [SC_PARAM_GUIDE] = {
    "guide", "guide", N_("Select By"),
    N_("What guides the cut: the strokes’ colors, or a model that knows objects"),
    .stage = SC_STAGE_CUT, .kind = SC_KIND_CHOICE, .choices = guides, .max = 1,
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
    .stage = SC_STAGE_EDGE, .kind = SC_KIND_INTEGER, .max = SC_MAX_EDGE_WIDTH, .fallback = SC_AUTO,
    .scale = SC_SCALE_CUBIC,
  },
  [SC_PARAM_GROW] = {
    "grow", "grow", N_("Grow"), N_("Move the outline outward; negative values shrink"), N_("px"),
    .stage = SC_STAGE_EDGE, .kind = SC_KIND_INTEGER,
    .min = -SC_MAX_GROW, .max = SC_MAX_GROW, .slider_min = -30, .slider_max = 30,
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
  [SC_PARAM_DESPECKLE] = {
    "despeckle", "despeckle", N_("Despeckle"),
    N_("Give islands of fewer pixels the color around them; this suspends dithering"), N_("px"),
    .stage = SC_STAGE_COLORS, .kind = SC_KIND_INTEGER, .max = MOST_PIXELS, .slider_max = 2000,
    .scale = SC_SCALE_CUBIC,
  },

  [SC_PARAM_BACKGROUND] = {
    "background", NULL, N_("Background"), N_("Put the cut-out on something new"),
    .stage = SC_STAGE_BACKGROUND, .kind = SC_KIND_SWITCH, .max = 1,
  },
  [SC_PARAM_BACKGROUND_KIND] = {
    "background-kind", NULL, N_("Kind"), N_("What lies behind the cut-out"),
    .stage = SC_STAGE_BACKGROUND, .kind = SC_KIND_CHOICE, .choices = backgrounds,
    .max = SC_BACKGROUND_PICTURE, .fallback = SC_BACKGROUND_COLOR,
  },
  [SC_PARAM_BLUR] = {
    "blur", "blur", N_("Blur"), N_("The blur’s radius, as a share of the image’s longer side"), "%",
    .stage = SC_STAGE_BACKGROUND, .kind = SC_KIND_NUMBER, .min = 0.2, .max = 10, .fallback = 1.5,
    .scale = SC_SCALE_LOG,
  },
  [SC_PARAM_SHADOW] = {
    "shadow", "shadow", N_("Shadow"), N_("Let the cut-out cast a soft shadow"),
    .stage = SC_STAGE_BACKGROUND, .kind = SC_KIND_SWITCH, .max = 1,
  },
  [SC_PARAM_SHADOW_OPACITY] = {
    "shadow-opacity", "shadow-opacity", N_("Shadow Opacity"), N_("How dark the shadow is"), "%",
    .stage = SC_STAGE_BACKGROUND, .kind = SC_KIND_INTEGER, .max = 100, .fallback = 40,
    .advanced = TRUE,
  },
  [SC_PARAM_SHADOW_SOFTNESS] = {
    "shadow-softness", "shadow-softness", N_("Shadow Softness"),
    N_("How far the shadow spreads, as a share of the cut-out’s size"), "%",
    .stage = SC_STAGE_BACKGROUND, .kind = SC_KIND_NUMBER, .min = 0.5, .max = 10, .fallback = 2.5,
    .scale = SC_SCALE_LOG, .advanced = TRUE,
  },

  [SC_PARAM_FIND] = {
    "find-similar", "find-similar", N_("Find Similar"),
    N_("Take the object strokes as examples, and make an object of everything like them"),
    .stage = SC_STAGE_FIND, .kind = SC_KIND_SWITCH, .max = 1,
  },
  [SC_PARAM_SENSITIVITY] = {
    "sensitivity", "sensitivity", N_("Sensitivity"), N_("Higher values find fainter objects"),
    .stage = SC_STAGE_FIND, .kind = SC_KIND_NUMBER, .max = 1, .fallback = 0.5,
  },
  [SC_PARAM_SPLITTING] = {
    "splitting", "splitting", N_("Splitting"),
    N_("Higher values part more of the objects that touch; 0 parts none"),
    .stage = SC_STAGE_FIND, .kind = SC_KIND_NUMBER, .max = 1, .fallback = 0.5,
  },
  [SC_PARAM_MIN_AREA] = {
    "min-area", "min-area", N_("Smallest Area"), N_("Leave out finds of fewer pixels"), N_("px"),
    .stage = SC_STAGE_FIND, .kind = SC_KIND_INTEGER, .max = MOST_PIXELS, .fallback = SC_AUTO,
    .slider_min = 1, .slider_max = 1e5, .scale = SC_SCALE_LOG, .advanced = TRUE,
  },
  [SC_PARAM_MAX_AREA] = {
    "max-area", "max-area", N_("Largest Area"), N_("Leave out finds of more pixels"), N_("px"),
    .stage = SC_STAGE_FIND, .kind = SC_KIND_INTEGER, .min = 1, .max = MOST_PIXELS,
    .fallback = SC_AUTO, .slider_min = 10, .slider_max = 1e6, .scale = SC_SCALE_LOG,
    .advanced = TRUE,
  },
  [SC_PARAM_DROP_BORDER] = {
    "drop-border", "drop-border", N_("Drop Those on the Border"),
    N_("Leave out finds that touch the image’s border"),
    .stage = SC_STAGE_FIND, .kind = SC_KIND_SWITCH, .max = 1, .advanced = TRUE,
  },

  [SC_PARAM_FORMAT] = {
    "format", NULL, N_("Format"), N_("The kind of file"),
    .stage = SC_STAGE_EXPORT, .kind = SC_KIND_CHOICE, .choices = formats, .max = SC_N_FORMATS - 1,
  },
  [SC_PARAM_QUALITY] = {
    "quality", "quality", N_("Quality"),
    N_("Lower values make smaller files; 100 is lossless in WebP and JPEG XL"),
    .stage = SC_STAGE_EXPORT, .kind = SC_KIND_INTEGER, .min = 1, .max = 100, .fallback = SC_AUTO,
  },
  [SC_PARAM_WIDTH] = {
    "width", NULL, N_("Width"), N_("The file’s width"), N_("px"),
    .stage = SC_STAGE_EXPORT, .kind = SC_KIND_INTEGER, .min = 1, .max = SC_MAX_SIDE,
    .fallback = SC_AUTO,
  },
  [SC_PARAM_HEIGHT] = {
    "height", NULL, N_("Height"), N_("The file’s height"), N_("px"),
    .stage = SC_STAGE_EXPORT, .kind = SC_KIND_INTEGER, .min = 1, .max = SC_MAX_SIDE,
    .fallback = SC_AUTO,
  },
  [SC_PARAM_ASPECT] = {
    "aspect", NULL, N_("Aspect"), N_("The file’s width over its height"),
    .stage = SC_STAGE_EXPORT, .kind = SC_KIND_NUMBER, .min = 0.05, .max = 20, .fallback = SC_AUTO,
  },
  [SC_PARAM_CROP] = {
    "crop", NULL, N_("Crop to the Object"), N_("Crop the result to the object"),
    .stage = SC_STAGE_EXPORT, .kind = SC_KIND_SWITCH, .max = 1,
  },
  [SC_PARAM_MARGIN] = {
    "margin", "margin", N_("Margin"),
    N_("The room round the object, as a share of the file’s shorter side"), "%",
    .stage = SC_STAGE_EXPORT, .kind = SC_KIND_NUMBER, .max = 45, .slider_max = 25,
  },
};
/* clang-format on */

ScParam
sc_param_of_method (ScDenoiseMethod method, int index)
{
  for (ScDenoiseMethod earlier = 0; earlier < method; earlier++)
    index += sc_denoise_count_params (earlier);
  return SC_PARAM_OF_METHODS + index;
}

static void
add_method (ScDenoiseMethod method)
{
  const ScDenoiseSpec *spec = sc_denoise_spec (method);

  methods[method] = (ScChoice){ spec->name, spec->label };
  for (int i = 0; i < sc_denoise_count_params (method); i++)
    {
      const ScDenoiseParam *param = &spec->params[i];

      specs[sc_param_of_method (method, i)] = (ScParamSpec){
        .name = g_strconcat (spec->name, "-", param->name, NULL),
        .flag = param->name,
        .label = param->label,
        .help = param->help,
        .stage = SC_STAGE_DENOISE,
        .methods = 1 << method,
        .role = param->role,
        .kind = param->role == SC_ROLE_STEPS ? SC_KIND_INTEGER : SC_KIND_NUMBER,
        .min = param->min,
        .max = param->max,
        .fallback = SC_AUTO,
        .slider_min = param->slider_min,
        .slider_max = param->slider_max,
        .scale = param->smooths_less ? SC_SCALE_LOG_REVERSED : SC_SCALE_LOG,
        .advanced = param->advanced,
      };
    }
}

const ScParamSpec *
sc_param_spec (ScParam param)
{
  static gsize complete;

  if (g_once_init_enter (&complete))
    {
      for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
        add_method (method);
      g_once_init_leave (&complete, TRUE);
    }
  return &specs[param];
}

ScParam
sc_param_find (const char *name)
{
  ScParam param = 0;

  while (param < SC_N_PARAMS && !g_str_equal (name, sc_param_spec (param)->name))
    param++;
  return param;
}

const ScStageSpec *
sc_stage_spec (ScStage stage)
{
  return &stages[stage];
}

int
sc_format_usual_quality (ScFormat format)
{
  static const int qualities[SC_N_FORMATS] = {
    [SC_FORMAT_JPEG] = 95, [SC_FORMAT_WEBP] = 100, [SC_FORMAT_JXL] = 100, [SC_FORMAT_AVIF] = 70
  };

  return qualities[format];
}
