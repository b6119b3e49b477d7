/* The values that SC_AUTO stands for. */
#pragma once

#include "app/document/document.h"

/* The document's settings with a number for every SC_AUTO. */
ScParams sc_params_resolve (const ScDocument *document, const ScNoise *noise);
ScDenoiseSettings sc_params_denoise_settings (const ScParams *params, const ScNoise *noise);
