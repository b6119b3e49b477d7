#include "app/chain/stage-colors.h"

#include "gpu/palette/histogram.h"
#include "gpu/pixels/pixels-math.h"

static ScPaletteRequest
make_request (const ScColorsInputs *inputs)
{
  const ScSourceStage *source = inputs->source;
  const double *value = inputs->params->value;
  gboolean in_lab = value[SC_PARAM_SPACE] == SC_SPACE_LAB;
  gsize locked_size = 0;
  const ScColor *locked =
      inputs->locked != NULL ? g_bytes_get_data (inputs->locked, &locked_size) : NULL;

  return (ScPaletteRequest){
    .image = inputs->picture,
    .alpha = inputs->matte != NULL ? inputs->matte : source->alpha,
    .to_lab = in_lab ? source->to_lab : NULL,
    .host_to_lab = in_lab ? g_bytes_get_data (source->host_to_lab, NULL) : NULL,
    .whole_levels = source->image->format.type == SC_SAMPLE_U8,
    .k = (int) value[SC_PARAM_K],
    .metric = (ScMetric) value[SC_PARAM_METRIC],
    .dither = value[SC_PARAM_DITHER] != 0,
    .locked = locked,
    .n_locked = (int) (locked_size / sizeof *locked),
  };
}

void
sc_colors_stage_sketch (ScColorsStage *stage, const ScColorsInputs *inputs,
                        const ScStageContext *context)
{
  ScPaletteRequest request = make_request (inputs);
  ScPalette palette = stage->palette;

  stage->made_from = (ScStageKey){ 0 };
  if (stage->painting.indices == NULL || context->is_slow)
    sc_painting_clear (&stage->painting);
  else
    sc_palette_paint (&palette, &request, NULL, &stage->painting);
}

void
sc_colors_stage_sketch_patch (ScColorsStage *stage, const ScColorsInputs *inputs,
                              const ScPatch *patch)
{
  ScPaletteRequest request = make_request (inputs);
  ScPalette palette = stage->palette;

  request.image = patch->denoised;
  request.alpha = patch->alpha;
  sc_painting_clear (&stage->patch);
  if (stage->painting.entries != NULL)
    sc_palette_paint (&palette, &request, NULL, &stage->patch);
}

static void
count_colors (ScColorCounts *counts, const ScBuffer *image, const ScBuffer *alpha)
{
  for (int c = 0; c < 3; c++)
    {
      int bins[3] = { 1, 1, 1 };
      bins[c] = G_N_ELEMENTS (counts->curves[c]);
      sc_histogram_of_colors (image->device, image, alpha, bins, counts->curves[c]);
    }
  sc_histogram_of_colors (image->device, image, alpha,
                          (const int[]){ SC_COARSE_BINS, SC_COARSE_BINS, SC_COARSE_BINS },
                          counts->bins);
}

static void
update_counts (ScColorsStage *stage, const ScColorsInputs *inputs)
{
  if (stage->whole_counted != inputs->denoised->serial)
    count_colors (&stage->whole_counts, inputs->denoised, inputs->source->alpha);
  if (inputs->matte != NULL && stage->object_counted != inputs->matte->serial)
    count_colors (&stage->object_counts, inputs->picture, inputs->matte);
  stage->whole_counted = inputs->denoised->serial;
  stage->object_counted = sc_buffer_serial (inputs->matte);
}

static gboolean
quantize (ScColorsStage *stage, const ScColorsInputs *inputs, const ScWatch *watch)
{
  ScPaletteRequest request = make_request (inputs);
  GBytes *to_display = inputs->source->host_to_display;
  ScPalette palette;

  if (stage->quantizer == NULL)
    stage->quantizer = sc_quantizer_new ();
  if (!sc_quantizer_fit (stage->quantizer, &request, watch, &palette)
      || !sc_palette_paint (&palette, &request, watch, &stage->painting))
    return FALSE;

  gboolean has_profile =
      to_display != NULL && stage->painting.entries->channels == request.image->channels;
  stage->palette = palette;
  for (int i = 0; i < palette.count; i++)
    stage->swatches[i] =
        has_profile ? sc_lattice_lookup (g_bytes_get_data (to_display, NULL), palette.colors[i])
                    : palette.colors[i];
  /* The palette holds deep colours only to a small fraction of a level. */
  if (palette.exact && !request.whole_levels)
    sc_buffer_take (&stage->painting.entries, NULL);
  return TRUE;
}

gboolean
sc_colors_stage_run (ScColorsStage *stage, const ScColorsInputs *inputs,
                     const ScStageContext *context)
{
  ScStageKey key =
      sc_stage_key (SC_STAGE_COLORS, inputs->params,
                    (const ScBuffer *[SC_STAGE_INPUTS]){ inputs->picture, inputs->matte });
  gboolean is_on = sc_params_stage_is_on (inputs->params, SC_STAGE_COLORS);

  if (!sc_stage_key_equal (&key, &stage->made_from) || stage->locked != inputs->locked)
    {
      stage->made_from = (ScStageKey){ 0 };
      if (!is_on)
        sc_painting_clear (&stage->painting);
      else if (!quantize (stage, inputs, context->watch))
        return FALSE;
      stage->made_from = key;
      g_bytes_unref (stage->locked);
      stage->locked = inputs->locked != NULL ? g_bytes_ref (inputs->locked) : NULL;
    }
  if (is_on && context->watched)
    update_counts (stage, inputs);
  return TRUE;
}

void
sc_colors_stage_clear (ScColorsStage *stage)
{
  sc_painting_clear (&stage->painting);
  sc_painting_clear (&stage->patch);
  g_clear_pointer (&stage->quantizer, sc_quantizer_free);
  g_bytes_unref (stage->locked);
  *stage = (ScColorsStage){ 0 };
}
