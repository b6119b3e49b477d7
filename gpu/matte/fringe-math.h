/* Both sides' colours are smooth, and mix to the image (after Germer, Uelwer, Conrad and Harmeling,
 * 2020). */
#pragma once

#include "gpu/matte/scale-math.h"

/* How much an unknown pixel says about a side that it has nothing of. */
#define SC_UNSEEN_SIDE_WEIGHT 0.02f
/* Lets a pixel's own colour stand in for a side that nothing round it shows. */
#define SC_STAND_IN_WEIGHT 1e-4f

typedef struct
{
  ScColorPair colors;
  float weights[2];
} ScSideSums;

SC_INLINE ScSideSums
sc_start_sides (ScColor color)
{
  ScSideSums sums;

  SC_UNROLL
  for (int side = 0; side < 2; side++)
    {
      sums.weights[side] = SC_STAND_IN_WEIGHT;
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        sums.colors.side[side][c] = SC_STAND_IN_WEIGHT * color.v[c];
    }
  return sums;
}

SC_INLINE ScColor
sc_side_color (const ScUnmixed *from, ptrdiff_t pixel, int place, int side)
{
  if (place >= 0 && from->colors != NULL)
    {
      const float *color = from->colors[place].side[side];
      return sc_color (color[0], color[1], color[2]);
    }
  if (place >= 0)
    {
      ScSample sample =
          sc_pair_at (&from->pairs, (int) pixel % from->band.width, (int) pixel / from->band.width)
              .side[side];
      if (sample.color != SC_NO_SAMPLE)
        return sc_unpack_color (sample.color);
    }
  return sc_color_at (&from->image, pixel);
}

SC_INLINE void
sc_add_sides (ScSideSums *sums, const ScUnmixed *from, ptrdiff_t pixel, float nearness)
{
  int place = from->band.places[pixel];

  if (place == SC_PLACE_TRANSPARENT)
    return;

  SC_UNROLL
  for (int side = 0; side < 2; side++)
    {
      float share = side == 1 ? from->matte[pixel] : 1.0f - from->matte[pixel];
      float weight = nearness * (share * share + (place >= 0 ? SC_UNSEEN_SIDE_WEIGHT : 0.0f));
      ScColor color = sc_side_color (from, pixel, place, side);

      sums->weights[side] += weight;
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        sums->colors.side[side][c] += weight * color.v[c];
    }
}

/* Moves the two mean colours as little as makes their mix the pixel. */
SC_INLINE ScColorPair
sc_fit_sides (const ScSideSums *sums, ScColor color, float alpha)
{
  float gain = 1.0f / (alpha * alpha + (1.0f - alpha) * (1.0f - alpha));
  ScColorPair fitted;

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    {
      float background = sums->colors.side[0][c] / sums->weights[0],
            object = sums->colors.side[1][c] / sums->weights[1];
      float lack = gain * (color.v[c] - sc_mix (background, object, alpha));

      fitted.side[0][c] = sc_clampf (background + (1.0f - alpha) * lack, 0.0f, 255.0f);
      fitted.side[1][c] = sc_clampf (object + alpha * lack, 0.0f, 255.0f);
    }
  return fitted;
}

SC_INLINE void
sc_unmix (const ScUnmixJob *job, int first, int end)
{
  const ScBand *band = &job->from.band;

  for (int place = first; place < end; place++)
    {
      int pixel = band->pixels[place], x = pixel % band->width, y = pixel / band->width;
      ScColor color = sc_color_at (&job->from.image, pixel);
      ScSideSums sums = sc_start_sides (color);

      SC_UNROLL
      for (int i = 0; i < 5; i++)
        sc_add_sides (
            &sums, &job->from,
            sc_index (sc_clamp (x + job->stride * ((i == 1) - (i == 2)), 0, band->width - 1),
                      sc_clamp (y + job->stride * ((i == 3) - (i == 4)), 0, band->height - 1),
                      band->width),
            1.0f);
      job->to[place] = sc_fit_sides (&sums, color, job->from.matte[pixel]);
    }
}

SC_INLINE void
sc_clean_fringe (const ScCleanFringeJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      int pixel = job->band.pixels[place];
      float alpha = job->matte[pixel], weights[4];
      ptrdiff_t corners[4];

      if (alpha == 0.0f || alpha == 1.0f)
        continue;

      ScColor color = sc_color_at (&job->colors, pixel);
      ScSideSums sums = sc_start_sides (color);
      sc_reduced_corners (&job->reduced, pixel % job->band.width, pixel / job->band.width, corners,
                          weights);
      SC_UNROLL
      for (int i = 0; i < 4; i++)
        sc_add_sides (&sums, &job->from, corners[i], weights[i]);

      ScColorPair fitted = sc_fit_sides (&sums, color, alpha);
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        job->colors.plane[c][pixel] = fitted.side[1][c];
    }
}
