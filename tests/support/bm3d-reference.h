/* One scale of BM3D by its definition, in doubles and without the kernels' maths. */
#pragma once

#include "gpu/bm3d/bm3d-ops.h"

/* The sum of squared differences between two blocks of a plane. */
double sc_reference_block_distance (const float *plane, int width, int x, int y, int other_x,
                                    int other_y);

/* Adds what one group of a grey plane takes for white noise, times its weight, to `removed`, and
 * that weight to `weights`. `pilot` is NULL in the first pass. */
void sc_reference_filter_group (const float *noisy, const float *pilot, int width,
                                const ptrdiff_t corners[SC_GROUP_SIZE], double sigma,
                                double *removed, double *weights);
