#include "app/chain/pipeline-private.h"
#include "gpu/palette/histogram.h"

static ScPaletteRequest
make_request (const ScPipeline *pipeline)
{
  const ScResult *state = &pipeline->state;
  const double *value = state->params.value;
  gboolean in_lab = value[SC_PARAM_SPACE] == SC_SPACE_LAB;

  return (ScPaletteRequest){
    .image = sc_pipeline_palette_input (pipeline),
    .alpha = pipeline->edge.matte != NULL ? pipeline->edge.matte : state->scene.alpha,
    .to_lab = in_lab ? pipeline->to_lab : NULL,
    .host_to_lab = in_lab ? g_bytes_get_data (pipeline->host_to_lab, NULL) : NULL,
    .whole_levels = state->document->image->format.type == SC_SAMPLE_U8,
    .k = (int) value[SC_PARAM_K],
    .metric = (ScMetric) value[SC_PARAM_METRIC],
    .dither = value[SC_PARAM_DITHER] != 0,
    .locked = sc_document_get_locked (state->document),
    .n_locked = sc_document_count_locked (state->document),
  };
}

void
sc_stage_colors_sketch (ScPipeline *pipeline)
{
  ScPaletteRequest request = make_request (pipeline);
  ScPalette palette = pipeline->state.palette;

  pipeline->keys[SC_STAGE_COLORS].valid = FALSE;
  if (pipeline->painting.indices == NULL || sc_pipeline_wants_drafts (pipeline))
    sc_painting_clear (&pipeline->painting);
  else
    sc_palette_paint (&palette, &request, NULL, &pipeline->painting);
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
update_counts (ScPipeline *pipeline, const ScPaletteRequest *request)
{
  ScResult *state = &pipeline->state;

  if (pipeline->whole_counted != state->scene.denoised->serial)
    count_colors (&state->whole_counts, state->scene.denoised, state->scene.alpha);
  if (pipeline->edge.matte != NULL && pipeline->object_counted != pipeline->edge.matte->serial)
    count_colors (&state->object_counts, request->image, request->alpha);
  pipeline->whole_counted = state->scene.denoised->serial;
  pipeline->object_counted = sc_buffer_serial (pipeline->edge.matte);
}

static gboolean
quantize (ScPipeline *pipeline, const ScPaletteRequest *request)
{
  const ScWatch *watch = sc_pipeline_watch (pipeline);
  ScResult *state = &pipeline->state;
  ScPalette palette;
  if (!sc_quantizer_fit (pipeline->quantizer, request, watch, &palette)
      || !sc_palette_paint (&palette, request, watch, &pipeline->painting))
    return FALSE;

  gboolean has_profile = pipeline->host_to_display != NULL
                         && pipeline->painting.entries->channels == request->image->channels;
  state->palette = palette;
  for (int i = 0; i < palette.count; i++)
    state->swatches[i] = has_profile ? sc_lattice_lookup (
                             g_bytes_get_data (pipeline->host_to_display, NULL), palette.colors[i])
                                     : palette.colors[i];
  /* The palette holds deep colours only to a small fraction of a level. */
  if (palette.exact && !request->whole_levels)
    sc_buffer_take (&pipeline->painting.entries, NULL);
  if (pipeline->audience != NULL)
    update_counts (pipeline, request);
  return TRUE;
}

gboolean
sc_stage_colors_run (ScPipeline *pipeline)
{
  ScPaletteRequest request = make_request (pipeline);
  if (!sc_pipeline_needs_run (pipeline, SC_STAGE_COLORS,
                              (const ScBuffer *[SC_STAGE_INPUTS]){ request.image, request.alpha }))
    return TRUE;

  if (!sc_params_stage_is_on (&pipeline->state.params, SC_STAGE_COLORS))
    sc_painting_clear (&pipeline->painting);
  else if (!quantize (pipeline, &request))
    return FALSE;
  sc_pipeline_keep_output (pipeline, SC_STAGE_COLORS);
  return TRUE;
}
