#pragma once

#include "gpu/pixels/pixels.h"

SC_INLINE ScColor
sc_color (float first, float second, float third)
{
  ScColor color = { { first, second, third, 0.0f } };

  return color;
}

SC_INLINE ScColor
sc_color_at (const ScPlanes *planes, ptrdiff_t pixel)
{
  return sc_color (planes->plane[0][pixel], planes->plane[1][pixel], planes->plane[2][pixel]);
}

/* Tetrahedral interpolation: four nodes instead of eight, and greys meet only grey nodes. */
typedef struct
{
  int node[4];
  float weight[4];
} ScLatticeCell;

SC_INLINE ScLatticeCell
sc_lattice_locate (ScColor color)
{
  const int stride[3] = { SC_LATTICE_SIDE * SC_LATTICE_SIDE, SC_LATTICE_SIDE, 1 };
  float share[3];
  int start = 0;

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    {
      float position = sc_clampf (color.v[c], 0.0f, 255.0f) * ((SC_LATTICE_SIDE - 1) / 255.0f);
      int node = sc_min ((int) position, SC_LATTICE_SIDE - 2);
      share[c] = position - (float) node;
      start += node * stride[c];
    }

  float most = sc_maxf (share[0], sc_maxf (share[1], share[2]));
  float least = sc_minf (share[0], sc_minf (share[1], share[2]));
  float middle = share[0] + share[1] + share[2] - most - least;
  int end = start + stride[0] + stride[1] + stride[2];
  /* Sums, not choices: on a noisy photo a CPU would guess those wrong half the time. */
  int second = start + stride[2]
               + ((share[0] == most) | (share[1] == most)) * (stride[1] - stride[2])
               + (share[0] == most) * (stride[0] - stride[1]);
  int third = end - stride[0]
              + ((share[2] == least) | (share[1] == least)) * (stride[0] - stride[1])
              + (share[2] == least) * (stride[1] - stride[2]);
  ScLatticeCell cell = { { start, second, third, end },
                         { 1.0f - most, most - middle, middle - least, least } };

  return cell;
}

SC_INLINE ScColor
sc_lattice_blend (const ScColor *lattice, ScLatticeCell cell)
{
  ScColor start = lattice[cell.node[0]], second = lattice[cell.node[1]],
          third = lattice[cell.node[2]], end = lattice[cell.node[3]], result;

  SC_UNROLL
  for (int c = 0; c < 4; c++)
    result.v[c] = start.v[c] * cell.weight[0] + second.v[c] * cell.weight[1]
                  + third.v[c] * cell.weight[2] + end.v[c] * cell.weight[3];
  return result;
}

SC_INLINE ScColor
sc_lattice_lookup (const ScColor *lattice, ScColor color)
{
  return sc_lattice_blend (lattice, sc_lattice_locate (color));
}

SC_INLINE float
sc_sample_full_scale (ScSampleType type)
{
  return type == SC_SAMPLE_U8 ? 255.0f : type == SC_SAMPLE_U16 ? 65535.0f : 1.0f;
}

SC_INLINE float
sc_load_sample (const void *samples, ScSampleType type, ptrdiff_t index)
{
  return type == SC_SAMPLE_U8    ? (float) ((const uint8_t *) samples)[index]
         : type == SC_SAMPLE_U16 ? (float) ((const uint16_t *) samples)[index]
                                 : ((const float *) samples)[index];
}

SC_INLINE void
sc_store_sample (void *samples, ScSampleType type, ptrdiff_t index, float value)
{
  if (type == SC_SAMPLE_U8)
    ((uint8_t *) samples)[index] = sc_to_byte (value);
  else if (type == SC_SAMPLE_U16)
    ((uint16_t *) samples)[index] = (uint16_t) (int) (sc_clampf (value, 0.0f, 65535.0f) + 0.5f);
  else
    ((float *) samples)[index] = value;
}

/* Clamping turns NaN into black and infinities into black or white, so neither can spread. */
SC_INLINE void
sc_unpack_at (const ScUnpackJob *job, int x, int y)
{
  const ScSampleFormat *format = &job->format;
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ptrdiff_t first = pixel * (format->colors + format->has_alpha);
  float gain = 255.0f / (format->white - format->black);

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    if (c < format->colors)
      job->to.plane[c][pixel] = sc_clampf (
          (sc_load_sample (job->samples, format->type, first + c) - format->black) * gain, 0.0f,
          255.0f);
  if (format->has_alpha)
    job->alpha[pixel] =
        sc_clampf (sc_load_sample (job->samples, format->type, first + format->colors) * 255.0f
                       / sc_sample_full_scale (format->type),
                   0.0f, 255.0f);
}

SC_INLINE void
sc_pack_at (const ScPackJob *job, int x, int y)
{
  const ScSampleFormat *format = &job->format;
  ptrdiff_t pixel = sc_index (job->left + x, job->top + y, job->from_width);
  ptrdiff_t color = job->indices != NULL ? job->indices[pixel] : pixel;
  ptrdiff_t first = sc_index (x, y, job->width) * (format->colors + format->has_alpha);
  float opacity = job->alpha != NULL ? job->alpha[pixel] / 255.0f : 1.0f;
  float full_scale = sc_sample_full_scale (format->type);
  float gain = (format->white - format->black) / 255.0f;

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    if (c < format->colors)
      {
        float value = job->from.plane[c][color];
        if (!format->has_alpha && opacity < 1.0f)
          value = sc_mix (job->backdrop.v[c], value, opacity);
        sc_store_sample (job->samples, format->type, first + c, format->black + value * gain);
      }
  if (format->has_alpha)
    sc_store_sample (job->samples, format->type, first + format->colors, opacity * full_scale);
}

/* The source pixels under cell (x, y) of a smaller grid. Each pixel is under exactly one cell. */
SC_INLINE ScRect
sc_cell_footprint (int x, int y, int columns, int rows, int width, int height)
{
  int left = sc_part_start (x, columns, width), top = sc_part_start (y, rows, height);
  ScRect footprint = { left, top, sc_part_start (x + 1, columns, width) - left,
                       sc_part_start (y + 1, rows, height) - top };

  return footprint;
}

SC_INLINE void
sc_shrink_at (const ScShrinkJob *job, int x, int y)
{
  ScRect cell =
      sc_cell_footprint (x, y, job->width, job->height, job->area.width, job->area.height);
  float sum = 0.0f;

  for (int row = 0; row < cell.height; row++)
    for (int column = 0; column < cell.width; column++)
      sum += job->from[sc_index (job->area.x + cell.x + column, job->area.y + cell.y + row,
                                 job->from_width)];
  job->to[sc_index (x, y, job->width)] = sum / (float) (cell.width * cell.height);
}

SC_INLINE void
sc_coverage_at (const ScCoverageJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  float coverage = job->matte != NULL ? 255.0f * job->matte[pixel] : (float) job->mask[pixel];

  job->to[pixel] = job->alpha != NULL ? coverage / 255.0f * job->alpha[pixel] : coverage;
}

SC_INLINE int
sc_is_transparent (const float *alpha, ptrdiff_t pixel)
{
  return alpha != NULL && alpha[pixel] == 0.0f;
}

/* The two cells of a coarser axis round a pixel's centre, and the second one's share. */
SC_INLINE float
sc_coarse_position (int pixel, float cells_per_pixel, int cells, int *first, int *second)
{
  float position =
      sc_clampf (((float) pixel + 0.5f) * cells_per_pixel - 0.5f, 0.0f, (float) (cells - 1));

  *first = (int) position;
  *second = sc_min (*first + 1, cells - 1);
  return position - (float) *first;
}

/* Reads a coarse plane bilinearly, as if it were stretched to `width` by `height`. */
SC_INLINE float
sc_enlarged_at (const float *coarse, int columns, int rows, int width, int height, int x, int y)
{
  int left, right, top, bottom;
  float across = sc_coarse_position (x, (float) columns / (float) width, columns, &left, &right);
  float down = sc_coarse_position (y, (float) rows / (float) height, rows, &top, &bottom);
  const float *upper = coarse + sc_index (0, top, columns),
              *lower = coarse + sc_index (0, bottom, columns);

  return sc_mix (sc_mix (upper[left], upper[right], across),
                 sc_mix (lower[left], lower[right], across), down);
}

SC_INLINE void
sc_gather_visible_at (const ScFillJob *job, int x, int y)
{
  ptrdiff_t cell = sc_index (x, y, job->width);
  float sum[3] = { 0.0f, 0.0f, 0.0f }, count = 0.0f;

  for (int row = 2 * y; row < sc_min (2 * y + 2, job->fine_height); row++)
    for (int column = 2 * x; column < sc_min (2 * x + 2, job->fine_width); column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->fine_width);
        float visible = job->fine_weight[pixel] > 0.0f ? 1.0f : 0.0f;
        for (int c = 0; c < 3; c++)
          sum[c] += visible * job->fine.plane[c][pixel];
        count += visible;
      }
  for (int c = 0; c < 3; c++)
    job->coarse.plane[c][cell] = sum[c] / sc_maxf (count, 1.0f);
  job->coarse_weight[cell] = count;
}

SC_INLINE void
sc_spread_visible_at (const ScFillJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);

  for (int c = 0; c < 3 && job->fine_weight[pixel] == 0.0f; c++)
    job->fine.plane[c][pixel] =
        job->coarse.plane[c][sc_index (x / 2, y / 2, sc_div_up (job->width, 2))];
}
