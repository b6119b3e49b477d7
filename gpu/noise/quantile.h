#pragma once

#include <glib.h>

/* The value that `share` of at least one lie under. */
float sc_quantile (const float *values, int count, float share);
