#include "app/chain/stage-colors.h"

#include "gpu/palette/despeckle.h"
#include "gpu/palette/histogram.h"
#include "gpu/palette/recolor.h"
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
    .dither = sc_params_dither (inputs->params),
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

static void
keep_bytes (GBytes **slot, GBytes *bytes)
{
  GBytes *old = *slot;

  *slot = bytes != NULL ? g_bytes_ref (bytes) : NULL;
  g_bytes_unref (old);
}

static void
forget_inks (ScColorsStage *stage)
{
  sc_buffer_take (&stage->assigned, NULL);
  sc_buffer_take (&stage->cleaned, NULL);
}

static gboolean
update_fit (ScColorsStage *stage, const ScColorsInputs *inputs, ScStageKey key,
            const ScWatch *watch)
{
  ScPaletteRequest request = make_request (inputs);

  key.params.value[SC_PARAM_DITHER] = key.params.value[SC_PARAM_DESPECKLE] = 0;
  if (sc_stage_key_equal (&key, &stage->fitted_from) && stage->locked == inputs->locked)
    return TRUE;

  forget_inks (stage);
  stage->fitted_from = (ScStageKey){ 0 };
  if (stage->quantizer == NULL)
    stage->quantizer = sc_quantizer_new ();
  if (!sc_quantizer_fit (stage->quantizer, &request, watch, &stage->next))
    return FALSE;
  stage->fitted_from = key;
  keep_bytes (&stage->locked, inputs->locked);
  return TRUE;
}

/* The pixels are only read again if other entries share an ink. */
static gboolean
update_inks (ScColorsStage *stage, const ScColorsInputs *inputs, const ScWatch *watch)
{
  ScPaletteRequest request = make_request (inputs);
  ScFitted before = stage->next.fitted;
  int least_area = (int) inputs->params->value[SC_PARAM_DESPECKLE];
  gsize size = 0;
  const ScColor (*pairs)[2] =
      inputs->recolorings != NULL ? g_bytes_get_data (inputs->recolorings, &size) : NULL;

  sc_palette_recolor (&stage->next, pairs, (int) (size / sizeof *pairs));
  if (request.dither != stage->dithered
      || memcmp (before.inks, stage->next.fitted.inks, sizeof before.inks) != 0)
    forget_inks (stage);
  if (least_area != stage->cleaned_below)
    sc_buffer_take (&stage->cleaned, NULL);
  stage->dithered = request.dither;
  stage->cleaned_below = least_area;

  if (stage->assigned == NULL)
    stage->assigned = sc_palette_assign (&stage->next, &request, watch);
  if (stage->assigned != NULL && stage->cleaned == NULL)
    stage->cleaned = least_area > 1
                         ? sc_despeckle (stage->assigned, request.alpha, least_area, watch)
                         : sc_buffer_ref (stage->assigned);
  stage->next.exact &= least_area <= 1;
  return stage->cleaned != NULL;
}

static gboolean
quantize (ScColorsStage *stage, const ScColorsInputs *inputs, ScStageKey key, const ScWatch *watch)
{
  ScPaletteRequest request = make_request (inputs);
  GBytes *to_display = inputs->source->host_to_display;
  guint known[] = { sc_buffer_serial (stage->assigned), sc_buffer_serial (stage->cleaned) };

  if (!update_fit (stage, inputs, key, watch) || !update_inks (stage, inputs, watch))
    return FALSE;

  /* The view knows a painting by its indices, so old ones in new colors need another serial. */
  gboolean is_known = stage->cleaned->serial == known[0] || stage->cleaned->serial == known[1];
  const ScPalette *palette = &stage->palette;

  stage->palette = stage->next;
  if (!sc_palette_paint_indices (&stage->palette, &request,
                                 is_known ? sc_buffer_duplicate (stage->cleaned)
                                          : sc_buffer_ref (stage->cleaned),
                                 &stage->painting))
    return FALSE;

  gboolean has_profile =
      to_display != NULL && stage->painting.entries->channels == request.image->channels;
  for (int i = 0; i < palette->count; i++)
    stage->swatches[i] =
        has_profile ? sc_lattice_lookup (g_bytes_get_data (to_display, NULL), palette->colors[i])
                    : palette->colors[i];
  /* The palette holds deep colours only to a small fraction of a level. */
  if (palette->exact && !request.whole_levels)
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

  if (!is_on)
    {
      sc_painting_clear (&stage->painting);
      forget_inks (stage);
      stage->made_from = (ScStageKey){ 0 };
    }
  else if (!sc_stage_key_equal (&key, &stage->made_from) || stage->locked != inputs->locked
           || stage->recolorings != inputs->recolorings)
    {
      stage->made_from = (ScStageKey){ 0 };
      if (!quantize (stage, inputs, key, context->watch))
        return FALSE;
      stage->made_from = key;
      keep_bytes (&stage->recolorings, inputs->recolorings);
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
  forget_inks (stage);
  g_bytes_unref (stage->locked);
  g_bytes_unref (stage->recolorings);
  *stage = (ScColorsStage){ 0 };
}
