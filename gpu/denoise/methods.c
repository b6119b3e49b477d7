#include "gpu/denoise/methods.h"

#define ENTRY(number, spec, n_params) [number] = { &(spec), n_params },

static const struct
{
  const ScDenoiseSpec *spec;
  int n_params;
} methods[] = { SC_DENOISE_METHODS (ENTRY) };

const ScDenoiseSpec *
sc_denoise_spec (ScDenoiseMethod method)
{
  return methods[method].spec;
}

int
sc_denoise_count_params (ScDenoiseMethod method)
{
  return methods[method].n_params;
}

int
sc_denoise_find_role (ScDenoiseMethod method, ScParamRole role)
{
  for (int i = 0; i < methods[method].n_params; i++)
    if (methods[method].spec->params[i].role == role)
      return i;
  return -1;
}
