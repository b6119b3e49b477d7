#pragma once

#include "gpu/net/net-ops.h"
#include "gpu/pixels/pixels-math.h"

/* Both white and black things show against it. */
#define SC_NET_BACKDROP 128.0f

/* With erfc from Abramowitz and Stegun's 7.1.28, which needs no exponential. Good to 1e-6. */
SC_INLINE float
sc_gelu (float x)
{
  float z = sc_minf (fabsf (x), 8.0f) * 0.70710678f;
  float root = 0.0000430638f;

  root = root * z + 0.0002765672f;
  root = root * z + 0.0001520143f;
  root = root * z + 0.0092705272f;
  root = root * z + 0.0422820123f;
  root = root * z + 0.0705230784f;
  root = root * z + 1.0f;
  SC_UNROLL
  for (int squaring = 0; squaring < 4; squaring++)
    root *= root;
  return sc_maxf (x, 0.0f) - 0.5f * fabsf (x) / root;
}

SC_INLINE float
sc_activate (float x, ScActivation activation)
{
  return activation == SC_ACTIVATION_GELU   ? sc_gelu (x)
         : activation == SC_ACTIVATION_RELU ? sc_maxf (x, 0.0f)
                                            : x;
}

SC_INLINE int
sc_windows_count (const ScWindows *windows)
{
  return sc_div_up (windows->width, windows->window_width)
         * sc_div_up (windows->height, windows->window_height);
}

SC_INLINE int
sc_windows_area (const ScWindows *windows)
{
  return windows->window_width * windows->window_height;
}

/* The matrix row at a place in a window, or -1 where that is off the grid or past the window. */
SC_INLINE int
sc_windows_row (const ScWindows *windows, int window, int place)
{
  int across = sc_div_up (windows->width, windows->window_width);
  int x = window % across * windows->window_width + place % windows->window_width;
  int y = window / across * windows->window_height + place / windows->window_width;

  return place < sc_windows_area (windows) && x < windows->width && y < windows->height
             ? y * windows->width + x
             : -1;
}

/* The first of the four rows that are pooled into `row`. */
SC_INLINE int
sc_max_pool_corner (const ScMaxPoolJob *job, int row)
{
  int width = job->from_width / 2;

  return 2 * (row / width * job->from_width + row % width);
}

/* A triangle filter along one axis, which widens when it shrinks. */
typedef struct
{
  int first, end;
  float centre, slope;
} ScTriangle;

SC_INLINE ScTriangle
sc_triangle_at (int position, int size, int from_size)
{
  float scale = (float) from_size / (float) size, radius = sc_maxf (scale, 1.0f);
  float centre = ((float) position + 0.5f) * scale;
  ScTriangle triangle = { sc_max ((int) (centre - radius + 0.5f), 0),
                          sc_min ((int) (centre + radius + 0.5f), from_size), centre - 0.5f,
                          1.0f / radius };

  return triangle;
}

SC_INLINE float
sc_triangle_weight (const ScTriangle *triangle, int position)
{
  return sc_maxf (1.0f - fabsf ((float) position - triangle->centre) * triangle->slope, 0.0f);
}

SC_INLINE void
sc_squash_at (const ScSquashJob *job, int x, int y)
{
  ScTriangle across = sc_triangle_at (x, job->width, job->from_width);
  ScTriangle down = sc_triangle_at (y, job->height, job->from_height);
  ScColor color = sc_color (0.0f, 0.0f, 0.0f);
  float total = 0.0f, visible = 0.0f;

  for (int row = down.first; row < down.end; row++)
    for (int column = across.first; column < across.end; column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->from_width);
        float weight = sc_triangle_weight (&down, row) * sc_triangle_weight (&across, column);

        total += weight;
        if (job->alpha != NULL)
          weight *= job->alpha[pixel] * (1.0f / 255.0f);
        visible += weight;
        SC_UNROLL
        for (int c = 0; c < 3; c++)
          color.v[c] += weight * job->from.plane[c][pixel];
      }

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    color.v[c] /= sc_maxf (visible, 1e-9f);
  if (job->to_display != NULL)
    color = sc_lattice_lookup (job->to_display, color);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    job->to.plane[c][sc_index (x, y, job->width)] =
        (sc_mix (SC_NET_BACKDROP, sc_clampf (color.v[c], 0.0f, 255.0f), visible / total)
         - job->mean.v[c])
        / job->deviation.v[c];
}

/* A pixel of the patch at (`x`, `y`) in the grid of patches. */
SC_INLINE float
sc_unfold_value (const ScUnfoldJob *job, int x, int y, int plane, int patch_x, int patch_y)
{
  int column = x * job->step + patch_x - job->patch_side / 2;
  int row = y * job->step + patch_y - job->patch_side / 2;

  return plane < 3 && sc_inside (column, row, job->side, job->side)
             ? job->planes[sc_index (column, plane * job->side + row, job->side)]
             : 0.0f;
}
