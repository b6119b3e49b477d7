/* A watershed: each hill of a relief is a basin, and basins join where little divides them. */
#pragma once

#include <glib.h>

typedef struct
{
  int width, height;
  const float *heights; /* 0 outside, as all of the rim is; else above 0 */
  float least_dip;      /* between two hills, as a share of the lower one, that parts them */
  double least_area;
} ScRelief;

/* Gives each pixel the number of its basin, from 1, or 0 outside. Returns the highest number; not
 * all are used. */
int sc_basins_find (const ScRelief *relief, int *numbers);
