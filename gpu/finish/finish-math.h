#pragma once

#include "gpu/finish/finish-ops.h"

/* Under this alpha a pixel has too little light to tell its color. */
#define SC_FAINTEST_ALPHA 1e-3f

SC_INLINE void
sc_to_light_at (const ScToLightJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (job->left + x, job->top + y, job->from_width);
  float value = job->from[job->indices != NULL ? job->indices[pixel] : pixel];

  if (job->curve != NULL)
    {
      int node = sc_clamp ((int) value, 0, SC_CURVE_NODES - 2);

      value = sc_mix (job->curve[node], job->curve[node + 1], value - (float) node);
    }
  job->to[sc_index (x, y, job->width)] =
      job->alpha != NULL ? value * (job->alpha[pixel] / 255.0f) : value;
}

SC_INLINE float
sc_level_of_light (const float *curve, float light)
{
  int node = 0;

  SC_UNROLL
  for (int step = SC_CURVE_NODES / 2; step > 0; step /= 2)
    node += curve[node + step] <= light ? step : 0;
  node = sc_min (node, SC_CURVE_NODES - 2);
  return (float) node + (light - curve[node]) / (curve[node + 1] - curve[node]);
}

SC_INLINE void
sc_from_light_at (const ScFromLightJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  float value = job->light[pixel];

  if (job->alpha != NULL)
    value = job->alpha[pixel] > SC_FAINTEST_ALPHA ? value / (job->alpha[pixel] / 255.0f) : 0.0f;
  if (job->curve != NULL)
    value = sc_level_of_light (job->curve, value);
  job->to[pixel] = sc_clampf (value, 0.0f, 255.0f);
}

SC_INLINE void
sc_filter_across_at (const ScFilterJob *job, int x, int y)
{
  const float *from = job->from + sc_index (job->first[x], y, job->from_width),
              *weights = job->weights + sc_index (0, x, job->n_taps);
  float sum = 0.0f;

  for (int tap = 0; tap < job->n_taps; tap++)
    sum += weights[tap] * from[tap];
  job->to[sc_index (x, y, job->width)] = sum;
}

SC_INLINE void
sc_clearance_at (const ScClearanceJob *job, int x, int y)
{
  float most = 0.0f;

  for (int row = sc_max (y - job->reach, 0); row <= sc_min (y + job->reach, job->height - 1); row++)
    for (int column = sc_max (x - job->reach, 0); column <= sc_min (x + job->reach, job->width - 1);
         column++)
      most = sc_maxf (most, job->alpha[sc_index (column, row, job->width)]);
  job->to[sc_index (x, y, job->width)] = most < 2.0f ? 255.0f : 0.0f;
}

/* The sheet's pixel under one of the frame, or -1. */
SC_INLINE ptrdiff_t
sc_sheet_pixel (const ScSheet *sheet, int x, int y)
{
  ScRect area = sheet->area;

  return sheet->colors.channels > 0 && sc_inside (x - area.x, y - area.y, area.width, area.height)
             ? sc_index (x - area.x, y - area.y, area.width)
             : -1;
}

/* In working levels, as the matte was solved and as other programs will compose the cut-out. */
SC_INLINE void
sc_compose_at (const ScComposeJob *job, int x, int y)
{
  const ScSheet *ground = &job->ground, *cutout = &job->cutout;
  ptrdiff_t pixel = sc_index (x, y, job->width), shadowed = sc_sheet_pixel (&job->shadow, x, y),
            covered = sc_sheet_pixel (cutout, x, y);
  float shade =
      shadowed >= 0 ? job->shadow_opacity * job->shadow.colors.plane[0][shadowed] / 255.0f : 0.0f;
  float cover = covered < 0 ? 0.0f : cutout->alpha != NULL ? cutout->alpha[covered] / 255.0f : 1.0f;
  float opacity = ground->colors.channels > 0 ? 1.0f : sc_mix (shade, 1.0f, cover);

  for (int c = 0; c < job->to.channels; c++)
    {
      float value = 0.0f;

      if (ground->colors.channels > 0)
        value = (1.0f - shade)
                * ground->colors.plane[c][sc_index (
                    sc_clamp (x - ground->area.x, 0, ground->area.width - 1),
                    sc_clamp (y - ground->area.y, 0, ground->area.height - 1), ground->area.width)];
      if (covered >= 0)
        value = sc_mix (value, cutout->colors.plane[c][covered], cover);
      job->to.plane[c][pixel] = opacity > 0.0f ? sc_minf (value / opacity, 255.0f) : 0.0f;
    }
  if (job->alpha != NULL)
    job->alpha[pixel] = 255.0f * opacity;
}
