/* Takes the old background's colour out of the soft edge. */
#pragma once

#include "gpu/matte/model-math.h"

#define SC_FRINGE_RADIUS 3

/* Each side's colour round a pixel: from unmixed neighbours, or else from the model. */
SC_INLINE void
sc_local_colors (const ScCleanFringeJob *job, int x, int y, ScColor colors[2])
{
  ScColorModel model = sc_model_at (&job->models, x, y);
  float weights[2] = { 0.5f, 0.5f }, unused[6];

  SC_UNROLL
  for (int side = 0; side < 2; side++)
    {
      colors[side] = model.side[side][0] > 0.0f
                         ? sc_covariance (model.side[side], unused)
                         : sc_centred_color (&job->image, sc_index (x, y, job->band.image_width));
      for (int c = 0; c < 3; c++)
        colors[side].v[c] *= weights[side];
    }
  for (int row = sc_max (y - SC_FRINGE_RADIUS, 0);
       row <= sc_min (y + SC_FRINGE_RADIUS, job->band.image_height - 1); row++)
    for (int column = sc_max (x - SC_FRINGE_RADIUS, 0);
         column <= sc_min (x + SC_FRINGE_RADIUS, job->band.image_width - 1); column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->band.image_width);
        ScColor color = sc_centred_color (&job->image, pixel);
        float alpha = job->matte[pixel],
              visible = sc_is_transparent (job->alpha, pixel) ? 0.0f : 1.0f;
        SC_UNROLL
        for (int side = 0; side < 2; side++)
          {
            float weight =
                visible * sc_maxf (1.0f - 8.0f * (side == 1 ? 1.0f - alpha : alpha), 0.0f);
            weights[side] += weight;
            for (int c = 0; c < 3; c++)
              colors[side].v[c] += weight * color.v[c];
          }
      }
  SC_UNROLL
  for (int side = 0; side < 2; side++)
    for (int c = 0; c < 3; c++)
      colors[side].v[c] = 128.0f + colors[side].v[c] / weights[side];
}

/* Moves both local colours as little as makes their mix the pixel, and keeps the object's. */
SC_INLINE void
sc_clean_fringe (const ScCleanFringeJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      int pixel = job->band.pixels[place];
      float alpha = job->matte[pixel];
      if (alpha == 0.0f || alpha == 1.0f)
        continue;

      ScColor local[2];
      float gain = alpha / (alpha * alpha + (1.0f - alpha) * (1.0f - alpha));
      sc_local_colors (job, pixel % job->band.image_width, pixel / job->band.image_width, local);
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        job->colors.plane[c][pixel] = sc_clampf (
            local[1].v[c]
                + gain
                      * (job->image.plane[c][pixel] - sc_mix (local[0].v[c], local[1].v[c], alpha)),
            0.0f, 255.0f);
    }
}
