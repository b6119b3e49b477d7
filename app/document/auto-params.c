#include "app/document/auto-params.h"

#include "gpu/count/finder.h"

#define NARROWEST_EDGE 6
/* The edge finds its own width, so the limit only has to leave room for hair and stems. */
#define EDGES_ACROSS_IMAGE 6

/* Automatic values get three digits, so that typing what is shown gives the same result. */
static void
settle (ScParams *params, ScParam param, double automatic)
{
  const ScParamSpec *spec = sc_param_spec (param);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  automatic = spec->kind == SC_KIND_INTEGER
                  ? round (automatic)
                  : g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.3g", automatic), NULL);
  if (params->value[param] == SC_AUTO)
    params->value[param] = CLAMP (automatic, spec->min, spec->max);
}

static void
settle_method (ScParams *params, ScDenoiseMethod method, const ScNoise *noise)
{
  ScParam first = sc_param_of_method (method, 0);

  for (int i = 0; i < sc_denoise_count_params (method); i++)
    settle (params, first + i, sc_denoise_spec (method)->choose (i, &params->value[first], noise));
}

ScParams
sc_params_resolve (const ScDocument *document, const ScNoise *noise)
{
  ScParams params = document->params;

  for (ScDenoiseMethod method = 0; method < SC_N_DENOISE_METHODS; method++)
    settle_method (&params, method, noise);
  /* Thousands of soft edges would take a CPU seconds, and no count has a use for them. */
  if (sc_document_is_counting (document))
    settle (&params, SC_PARAM_EDGE_WIDTH, 0);
  settle (&params, SC_PARAM_EDGE_WIDTH,
          MAX (NARROWEST_EDGE, MAX (document->image->width, document->image->height)
                                   / (double) EDGES_ACROSS_IMAGE));
  settle (&params, SC_PARAM_MIN_AREA, (double) sc_find_usual_least_area (&document->search.lesson));
  settle (&params, SC_PARAM_MAX_AREA, (double) document->image->width * document->image->height);
  params.value[SC_PARAM_K] = MAX (params.value[SC_PARAM_K], sc_document_count_locked (document));
  return params;
}

ScDenoiseSettings
sc_params_denoise_settings (const ScParams *params, const ScNoise *noise)
{
  ScDenoiseSettings settings = { (ScDenoiseMethod) params->value[SC_PARAM_METHOD],
                                 .noise = *noise };
  ScParams resolved = *params;

  settle_method (&resolved, settings.method, noise);
  for (int i = 0; i < sc_denoise_count_params (settings.method); i++)
    settings.value[i] = resolved.value[sc_param_of_method (settings.method, i)];
  return settings;
}
