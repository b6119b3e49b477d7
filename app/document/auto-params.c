#include "app/document/auto-params.h"

/* Keeps lambda finite for an image without noise. */
#define SMALLEST_SIGMA 0.1
#define NARROWEST_EDGE 6
#define EDGES_ACROSS_IMAGE 200

/* Automatic values get three digits, so that typing what is shown gives the same result. */
static double
settle (ScParams *params, ScParam param, double automatic)
{
  const ScParamSpec *spec = sc_param_spec (param);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  automatic = spec->kind == SC_KIND_INTEGER
                  ? round (automatic)
                  : g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.3g", automatic), NULL);
  if (params->value[param] == SC_AUTO)
    params->value[param] = CLAMP (automatic, spec->min, spec->max);
  return params->value[param];
}

static double
steady_timestep (ScDenoiseMethod method, double lambda, double usual)
{
  return MIN (usual, 0.8 * sc_denoise_timestep_bound (method, lambda));
}

ScParams
sc_params_resolve (const ScDocument *document, const ScNoise *noise)
{
  ScParams params = document->params;
  double sigma = MAX (noise->sigma, SMALLEST_SIGMA);

  settle (&params, SC_PARAM_TV_TIMESTEP,
          1 / settle (&params, SC_PARAM_TV_LAMBDA, 1 / (0.72 * sigma)));
  settle (&params, SC_PARAM_TV_STEPS, 30);
  /* A camera has smoothed its color noise already. */
  settle (&params, SC_PARAM_TV_CHROMA, 2 + 0.8 * MIN (noise->fine_sigma / sigma, 1));
  settle (&params, SC_PARAM_DCT_SIGMA, noise->sigma);

  /* Steps follow the usual timestep, not the chosen one, or that slider would do nothing. */
  double timestep = steady_timestep (
      SC_DENOISE_DIFFUSION, settle (&params, SC_PARAM_DIFFUSION_LAMBDA, 2 * pow (sigma / 25, 1.5)),
      0.05);
  settle (&params, SC_PARAM_DIFFUSION_TIMESTEP, timestep);
  settle (&params, SC_PARAM_DIFFUSION_STEPS, 0.3 / timestep);

  settle (&params, SC_PARAM_TV_FLOW_TIMESTEP,
          steady_timestep (SC_DENOISE_TV_FLOW,
                           settle (&params, SC_PARAM_TV_FLOW_LAMBDA, 0.5 / sigma), 0.1));
  settle (&params, SC_PARAM_TV_FLOW_STEPS, 18 * sigma);

  settle (&params, SC_PARAM_EDGE_WIDTH,
          MAX (NARROWEST_EDGE, MAX (document->image->width, document->image->height)
                                   / (double) EDGES_ACROSS_IMAGE));
  params.value[SC_PARAM_K] = MAX (params.value[SC_PARAM_K], sc_document_count_locked (document));
  return params;
}

static ScDenoiseSettings
stepped (const double *value, ScParam lambda, ScParam timestep, ScParam steps)
{
  return (ScDenoiseSettings){ (ScDenoiseMethod) value[SC_PARAM_METHOD], (int) value[steps],
                              (float) value[lambda], (float) value[timestep] };
}

ScDenoiseSettings
sc_params_denoise_settings (const ScParams *resolved, const ScNoise *noise)
{
  const double *value = resolved->value;
  ScDenoiseSettings settings;

  switch ((ScDenoiseMethod) value[SC_PARAM_METHOD])
    {
    case SC_DENOISE_DIFFUSION:
      return stepped (value, SC_PARAM_DIFFUSION_LAMBDA, SC_PARAM_DIFFUSION_TIMESTEP,
                      SC_PARAM_DIFFUSION_STEPS);
    case SC_DENOISE_TV_FLOW:
      return stepped (value, SC_PARAM_TV_FLOW_LAMBDA, SC_PARAM_TV_FLOW_TIMESTEP,
                      SC_PARAM_TV_FLOW_STEPS);
    case SC_DENOISE_DCT:
      settings = (ScDenoiseSettings){ SC_DENOISE_DCT, .steps = value[SC_PARAM_DCT_SIGMA] > 0,
                                      .noise = *noise };
      settings.noise.sigma = (float) value[SC_PARAM_DCT_SIGMA];
      return settings;
    default:
      settings = stepped (value, SC_PARAM_TV_LAMBDA, SC_PARAM_TV_TIMESTEP, SC_PARAM_TV_STEPS);
      settings.chroma_weight = (float) value[SC_PARAM_TV_CHROMA];
      return settings;
    }
}
