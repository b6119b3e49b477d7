/* Closed-form matting (Levin, Lischinski and Weiss, 2008) in the band round the cut. A prior from
 * local colour models holds every pixel a little, which makes the system quick to relax. */
#pragma once

#include "gpu/matte/model-math.h"

#define SC_WINDOW_FLOOR 0.25f /* colour variance that a window takes for noise */
#define SC_CUT_TRUST 0.02f
#define SC_CUT_TRUST_AT_RIM 0.25f
#define SC_MOMENTUM 0.72f
#define SC_OVERRELAXATION 1.6f
#define SC_SHARPENING 1.04f

SC_INLINE int
sc_touches_band (const ScDepths *depths, int pixel)
{
  return depths->distance2[pixel] <= (depths->band_width + 2) * (depths->band_width + 2);
}

/* Lists the pixels whose windows touch the band, and starts the matte as the cut. */
SC_INLINE void
sc_list_band (const ScListBandJob *job, int first, int end)
{
  int count = 0;

  for (int pixel = first; pixel < end; pixel++)
    {
      job->matte[pixel] = (float) sc_is_object (&job->sides, pixel);
      count += sc_touches_band (&job->depths, pixel);
    }
  if (count == 0)
    return;

  int place = (int) sc_atomic_add (job->band_size, count);
  for (int pixel = first; pixel < end; pixel++)
    if (sc_touches_band (&job->depths, pixel))
      {
        job->band[place] = pixel;
        job->place[pixel] = place++;
      }
}

/* The window's pixels, with the image's border repeated. */
SC_INLINE void
sc_window_round (const ScBand *band, int pixel, int window[9])
{
  int x = pixel % band->image_width, y = pixel / band->image_width;
  const int across[3] = { -(x > 0), 0, x + 1 < band->image_width },
            down[3] = { y > 0 ? -band->image_width : 0, 0,
                        y + 1 < band->image_height ? band->image_width : 0 };

  SC_UNROLL
  for (int i = 0; i < 9; i++)
    window[i] = pixel + down[i / 3] + across[i % 3];
}

SC_INLINE void
sc_set_prior (const ScPrepareBandJob *job, int pixel, ScBandPixel *own)
{
  ScColorModel model =
      sc_model_at (&job->models, pixel % job->band.image_width, pixel / job->band.image_width);
  float color_trust,
      by_color = sc_alpha_from_models (&model, sc_centred_color (&job->image, pixel), &color_trust);
  float cut_trust = SC_CUT_TRUST + SC_CUT_TRUST_AT_RIM * sc_depth2 (&job->depths, pixel);
  float feather = sc_minf (0.38f + 0.25f * sqrtf ((float) job->depths.distance2[pixel]), 1.0f);
  float by_cut = sc_is_object (&job->sides, pixel) ? feather : 1.0f - feather;

  own->trust = color_trust + cut_trust;
  job->matte[pixel] = own->prior = (color_trust * by_color + cut_trust * by_cut) / own->trust;
}

SC_INLINE void
sc_prepare_band (const ScPrepareBandJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      int pixel = job->band.pixels[place], window[9];
      float sums[SC_MOMENTS] = { 0.0f }, covariance[6];
      ScColor centre = sc_color_at (&job->image, pixel);
      ScBandPixel own;

      memset (&own, 0, sizeof own);
      sc_window_round (&job->band, pixel, window);
      SC_UNROLL
      for (int i = 0; i < 9; i++)
        sc_add_moments (sums, sc_minus (sc_color_at (&job->image, window[i]), centre.v), 1.0f);

      ScColor mean = sc_covariance (sums, covariance);
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        own.mean[c] = centre.v[c] + mean.v[c];
      sc_symmetric_invert (covariance, SC_WINDOW_FLOOR, own.inverse);
      if (sc_depth2 (&job->depths, pixel) <= 1.0f && !sc_is_stroked (job->seeds, pixel)
          && !sc_is_transparent (job->sides.alpha, pixel))
        sc_set_prior (job, pixel, &own);
      job->pixels[place] = own;
    }
}

SC_INLINE void
sc_fit_windows (const ScFitWindowsJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      const ScBandPixel *own = &job->pixels[place];
      ScColor covariance = sc_color (0.0f, 0.0f, 0.0f);
      float centre = job->matte[job->band.pixels[place]], mean = centre;
      int window[9];

      sc_window_round (&job->band, job->band.pixels[place], window);
      SC_UNROLL
      for (int i = 0; i < 9; i++)
        {
          float share = (job->matte[window[i]] - centre) * (1.0f / 9.0f);
          mean += share;
          SC_UNROLL
          for (int c = 0; c < 3; c++)
            covariance.v[c] += share * (job->image.plane[c][window[i]] - own->mean[c]);
        }

      ScColor fit = sc_symmetric_times (own->inverse, covariance);
      fit.v[3] = mean - sc_dot (fit, sc_color (own->mean[0], own->mean[1], own->mean[2]));
      job->fits[place] = fit;
    }
}

/* A projected Jacobi step with momentum: towards what the nine windows and the prior predict. */
SC_INLINE void
sc_relax (const ScRelaxJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      ScBandPixel *own = &job->pixels[place];
      if (own->trust == 0.0f)
        continue;

      int pixel = job->band.pixels[place], window[9];
      ScColor sum = sc_color (0.0f, 0.0f, 0.0f);
      sc_window_round (&job->band, pixel, window);
      SC_UNROLL
      for (int i = 0; i < 9; i++)
        {
          ScColor fit =
              job->fits[sc_touches_band (&job->depths, window[i]) ? job->place[window[i]] : place];
          for (int c = 0; c < 4; c++)
            sum.v[c] += fit.v[c];
        }

      float target =
          (sc_dot (sum, sc_color_at (&job->image, pixel)) + sum.v[3] + own->trust * own->prior)
          / (9.0f + own->trust);
      own->velocity =
          SC_MOMENTUM * own->velocity + SC_OVERRELAXATION * (target - job->matte[pixel]);
      job->matte[pixel] = sc_clampf (job->matte[pixel] + own->velocity, 0.0f, 1.0f);
    }
}

/* Clears the faint haze that noise leaves on both sides. */
SC_INLINE void
sc_sharpen (const ScSharpenJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      float *alpha = &job->matte[job->band[place]];
      *alpha = sc_clampf (0.5f + SC_SHARPENING * (*alpha - 0.5f), 0.0f, 1.0f);
    }
}
