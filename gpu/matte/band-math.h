/* Closed-form matting (Levin, Lischinski and Weiss, 2008) in the band round the cut. A prior from
 * local colour models holds every pixel a little, which makes the system quick to relax. */
#pragma once

#include "gpu/cut/seeds.h"
#include "gpu/matte/outline-math.h"

#define SC_WINDOW_FLOOR 0.25f /* colour variance that a window takes for noise */
#define SC_MODEL_FLOOR 9.0f
#define SC_COLOR_TRUST 5e-6f /* times the fourth power of the sides' Mahalanobis distance */
#define SC_MAX_COLOR_TRUST 0.5f
#define SC_CUT_TRUST 0.02f
#define SC_CUT_TRUST_AT_RIM 0.25f
#define SC_MOMENTUM 0.72f
#define SC_OVERRELAXATION 1.6f
#define SC_SHARPENING 1.04f
#define SC_FRINGE_RADIUS 3

/* Symmetric matrices are stored as xx, xy, xz, yy, yz, zz. */
SC_INLINE ScColor
sc_symmetric_times (const float m[6], ScColor c)
{
  return sc_color (m[0] * c.v[0] + m[1] * c.v[1] + m[2] * c.v[2],
                   m[1] * c.v[0] + m[3] * c.v[1] + m[4] * c.v[2],
                   m[2] * c.v[0] + m[4] * c.v[1] + m[5] * c.v[2]);
}

/* Inverts m + floor I. In doubles, since a window on an edge is all but singular. */
SC_INLINE void
sc_symmetric_invert (const float m[6], float floor, float inverse[6])
{
  double xx = (double) m[0] + floor, xy = m[1], xz = m[2], yy = (double) m[3] + floor, yz = m[4],
         zz = (double) m[5] + floor;
  double cofactors[6] = { yy * zz - yz * yz, xz * yz - xy * zz, xy * yz - xz * yy,
                          xx * zz - xz * xz, xy * xz - xx * yz, xx * yy - xy * xy };
  double scale = 1.0 / (xx * cofactors[0] + xy * cofactors[1] + xz * cofactors[2]);

  SC_UNROLL
  for (int i = 0; i < 6; i++)
    inverse[i] = (float) (cofactors[i] * scale);
}

SC_INLINE float
sc_dot (ScColor one, ScColor other)
{
  return one.v[0] * other.v[0] + one.v[1] * other.v[1] + one.v[2] * other.v[2];
}

SC_INLINE ScColor
sc_minus (ScColor one, const float other[3])
{
  return sc_color (one.v[0] - other[0], one.v[1] - other[1], one.v[2] - other[2]);
}

SC_INLINE void
sc_add_moments (float sums[SC_MOMENTS], ScColor color, float weight)
{
  sums[0] += weight;
  SC_UNROLL
  for (int c = 0, product = 4; c < 3; c++)
    {
      sums[1 + c] += weight * color.v[c];
      SC_UNROLL
      for (int other = c; other < 3; other++)
        sums[product++] += weight * color.v[c] * color.v[other];
    }
}

/* Returns the mean. */
SC_INLINE ScColor
sc_covariance (const float sums[SC_MOMENTS], float covariance[6])
{
  float scale = 1.0f / sc_maxf (sums[0], 1e-20f);
  ScColor mean = sc_color (sums[1] * scale, sums[2] * scale, sums[3] * scale);

  SC_UNROLL
  for (int c = 0, product = 0; c < 3; c++)
    {
      SC_UNROLL
      for (int other = c; other < 3; other++, product++)
        covariance[product] = sums[4 + product] * scale - mean.v[c] * mean.v[other];
    }
  return mean;
}

SC_INLINE ScColor
sc_centred_color (const ScBandJob *job, ptrdiff_t pixel)
{
  const float grey[3] = { 128.0f, 128.0f, 128.0f };

  return sc_minus (sc_color_at (&job->image, pixel), grey);
}

SC_INLINE int
sc_is_stroked (const ScBandJob *job, ptrdiff_t pixel)
{
  return job->seeds != NULL && job->seeds[pixel] != SC_SEED_NONE;
}

/* The squared distance from the cut, in band widths. */
SC_INLINE float
sc_depth2 (const ScBandJob *job, ptrdiff_t pixel)
{
  return (float) job->outline.distance2[pixel] / (float) (job->band_width * job->band_width);
}

/* A pixel counts for its side's model by how surely it is unmixed. */
SC_INLINE void
sc_model_cells_at (const ScBandJob *job, int x, int y)
{
  const ScOutline *outline = &job->outline;
  int left = x * job->cell_side, top = y * job->cell_side;
  int rows = sc_is_near_outline (outline, left, top) ? job->cell_side : 0;
  ScColorModel model;

  memset (&model, 0, sizeof model);
  for (int row = top; row < sc_min (top + rows, outline->image_height); row++)
    for (int column = left; column < sc_min (left + job->cell_side, outline->image_width); column++)
      {
        ptrdiff_t pixel = sc_index (column, row, outline->image_width);
        float depth2 = sc_is_stroked (job, pixel) ? 1.0f : sc_minf (sc_depth2 (job, pixel), 1.0f),
              weight = depth2 * depth2;
        if (sc_is_transparent (outline->alpha, pixel))
          continue;
        if (sc_is_object (outline, pixel))
          sc_add_moments (model.side[1], sc_centred_color (job, pixel), weight);
        else
          sc_add_moments (model.side[0], sc_centred_color (job, pixel), weight);
      }
  job->models[sc_index (x, y, job->width)] = model;
}

SC_INLINE void
sc_add_model (ScColorModel *sum, const ScColorModel *model, float weight)
{
  SC_UNROLL
  for (int side = 0; side < 2; side++)
    {
      SC_UNROLL
      for (int i = 0; i < SC_MOMENTS; i++)
        sum->side[side][i] += weight * model->side[side][i];
    }
}

SC_INLINE void
sc_blur_models_at (const ScBlurModelsJob *job, int x, int y)
{
  const float weight[7] = { 1.0f, 6.0f, 15.0f, 20.0f, 15.0f, 6.0f, 1.0f };
  ScColorModel sum;

  memset (&sum, 0, sizeof sum);
  SC_UNROLL
  for (int tap = -3; tap <= 3; tap++)
    if (sc_inside (x + tap * job->dx, y + tap * job->dy, job->width, job->height))
      sc_add_model (&sum, &job->from[sc_index (x + tap * job->dx, y + tap * job->dy, job->width)],
                    weight[tap + 3]);
  job->to[sc_index (x, y, job->width)] = sum;
}

SC_INLINE ScColorModel
sc_model_at (const ScBandJob *job, int x, int y)
{
  int column[2], row[2];
  float across = sc_coarse_position (x, 1.0f / (float) job->cell_side, job->cells_across,
                                     &column[0], &column[1]);
  float down =
      sc_coarse_position (y, 1.0f / (float) job->cell_side, job->cells_down, &row[0], &row[1]);
  ScColorModel model;

  memset (&model, 0, sizeof model);
  SC_UNROLL
  for (int corner = 0; corner < 4; corner++)
    sc_add_model (&model,
                  &job->models[sc_index (column[corner % 2], row[corner / 2], job->cells_across)],
                  (corner % 2 ? across : 1.0f - across) * (corner / 2 ? down : 1.0f - down));
  return model;
}

/* Lists the pixels whose windows touch the band, and starts the matte as the cut. */
SC_INLINE void
sc_list_band (const ScBandJob *job, int first, int end)
{
  int reach2 = (job->band_width + 2) * (job->band_width + 2), count = 0;

  for (int pixel = first; pixel < end; pixel++)
    {
      job->matte[pixel] = (float) sc_is_object (&job->outline, pixel);
      count += job->outline.distance2[pixel] <= reach2;
    }
  if (count == 0)
    return;

  int place = (int) sc_atomic_add (job->band_size, count);
  for (int pixel = first; pixel < end; pixel++)
    if (job->outline.distance2[pixel] <= reach2)
      {
        job->band[place] = pixel;
        job->place[pixel] = place++;
      }
}

/* The window's pixels, with the image's border repeated. */
SC_INLINE void
sc_window_round (const ScBandJob *job, int pixel, int window[9])
{
  int x = pixel % job->width, y = pixel / job->width;
  const int across[3] = { -(x > 0), 0, x + 1 < job->width },
            down[3] = { y > 0 ? -job->width : 0, 0, y + 1 < job->height ? job->width : 0 };

  SC_UNROLL
  for (int i = 0; i < 9; i++)
    window[i] = pixel + down[i / 3] + across[i % 3];
}

/* Projects the colour on Fisher's discriminant between the two sides. What either side's own
 * variation explains snaps to that side. */
SC_INLINE float
sc_alpha_from_models (const ScColorModel *model, ScColor color, float *trust)
{
  float covariance[2][6], pooled[6], inverse[6], margin[2];
  ScColor background = sc_covariance (model->side[0], covariance[0]);
  ScColor apart = sc_minus (sc_covariance (model->side[1], covariance[1]), background.v);

  SC_UNROLL
  for (int i = 0; i < 6; i++)
    pooled[i] = 0.5f * (covariance[0][i] + covariance[1][i]);
  sc_symmetric_invert (pooled, SC_MODEL_FLOOR, inverse);

  ScColor axis = sc_symmetric_times (inverse, apart);
  float separation = sc_maxf (sc_dot (axis, apart), 1e-6f);
  float alpha = sc_dot (axis, sc_minus (color, background.v)) / separation;
  SC_UNROLL
  for (int side = 0; side < 2; side++)
    {
      float variance =
          sc_dot (axis, sc_symmetric_times (covariance[side], axis)) + sc_dot (axis, axis);
      margin[side] = sc_minf (1.5f * sqrtf (sc_maxf (variance, 0.0f)) / separation, 0.25f);
    }

  *trust = sc_minf (model->side[0][0], model->side[1][0]) > 0.0f
               ? sc_minf (SC_COLOR_TRUST * separation * separation, SC_MAX_COLOR_TRUST)
               : 0.0f;
  return sc_clampf (alpha < 2.0f * margin[0]          ? 2.0f * (alpha - margin[0])
                    : alpha > 1.0f - 2.0f * margin[1] ? 2.0f * (alpha + margin[1]) - 1.0f
                                                      : alpha,
                    0.0f, 1.0f);
}

SC_INLINE void
sc_set_prior (const ScBandJob *job, int pixel, ScBandPixel *own)
{
  ScColorModel model = sc_model_at (job, pixel % job->width, pixel / job->width);
  float color_trust,
      by_color = sc_alpha_from_models (&model, sc_centred_color (job, pixel), &color_trust);
  float cut_trust = SC_CUT_TRUST + SC_CUT_TRUST_AT_RIM * sc_depth2 (job, pixel);
  float feather = sc_minf (0.38f + 0.25f * sqrtf ((float) job->outline.distance2[pixel]), 1.0f);
  float by_cut = sc_is_object (&job->outline, pixel) ? feather : 1.0f - feather;

  own->trust = color_trust + cut_trust;
  job->matte[pixel] = own->prior = (color_trust * by_color + cut_trust * by_cut) / own->trust;
}

SC_INLINE void
sc_prepare_band (const ScBandJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      int pixel = job->band[place], window[9];
      float sums[SC_MOMENTS] = { 0.0f }, covariance[6];
      ScColor centre = sc_color_at (&job->image, pixel);
      ScBandPixel own;

      memset (&own, 0, sizeof own);
      sc_window_round (job, pixel, window);
      SC_UNROLL
      for (int i = 0; i < 9; i++)
        sc_add_moments (sums, sc_minus (sc_color_at (&job->image, window[i]), centre.v), 1.0f);

      ScColor mean = sc_covariance (sums, covariance);
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        own.mean[c] = centre.v[c] + mean.v[c];
      sc_symmetric_invert (covariance, SC_WINDOW_FLOOR, own.inverse);
      if (sc_depth2 (job, pixel) <= 1.0f && !sc_is_stroked (job, pixel)
          && !sc_is_transparent (job->outline.alpha, pixel))
        sc_set_prior (job, pixel, &own);
      job->pixels[place] = own;
    }
}

SC_INLINE void
sc_fit_windows (const ScBandJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      const ScBandPixel *own = &job->pixels[place];
      ScColor covariance = sc_color (0.0f, 0.0f, 0.0f);
      float centre = job->matte[job->band[place]], mean = centre;
      int window[9];

      sc_window_round (job, job->band[place], window);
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
sc_relax (const ScBandJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      ScBandPixel *own = &job->pixels[place];
      if (own->trust == 0.0f)
        continue;

      int pixel = job->band[place], window[9];
      ScColor sum = sc_color (0.0f, 0.0f, 0.0f);
      sc_window_round (job, pixel, window);
      SC_UNROLL
      for (int i = 0; i < 9; i++)
        {
          ScColor fit = job->fits[job->outline.distance2[window[i]]
                                          <= (job->band_width + 2) * (job->band_width + 2)
                                      ? job->place[window[i]]
                                      : place];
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
sc_sharpen (const ScBandJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      float *alpha = &job->matte[job->band[place]];
      *alpha = sc_clampf (0.5f + SC_SHARPENING * (*alpha - 0.5f), 0.0f, 1.0f);
    }
}

/* Each side's colour round a pixel: from unmixed neighbours, or else from the model. */
SC_INLINE void
sc_local_colors (const ScBandJob *job, int x, int y, ScColor colors[2])
{
  ScColorModel model = sc_model_at (job, x, y);
  float weights[2] = { 0.5f, 0.5f }, unused[6];

  SC_UNROLL
  for (int side = 0; side < 2; side++)
    {
      colors[side] = model.side[side][0] > 0.0f
                         ? sc_covariance (model.side[side], unused)
                         : sc_centred_color (job, sc_index (x, y, job->width));
      for (int c = 0; c < 3; c++)
        colors[side].v[c] *= weights[side];
    }
  for (int row = sc_max (y - SC_FRINGE_RADIUS, 0);
       row <= sc_min (y + SC_FRINGE_RADIUS, job->height - 1); row++)
    for (int column = sc_max (x - SC_FRINGE_RADIUS, 0);
         column <= sc_min (x + SC_FRINGE_RADIUS, job->width - 1); column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->width);
        ScColor color = sc_centred_color (job, pixel);
        float alpha = job->matte[pixel],
              visible = sc_is_transparent (job->outline.alpha, pixel) ? 0.0f : 1.0f;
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
sc_clean_fringe (const ScBandJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      int pixel = job->band[place];
      float alpha = job->matte[pixel];
      if (alpha == 0.0f || alpha == 1.0f)
        continue;

      ScColor local[2];
      float gain = alpha / (alpha * alpha + (1.0f - alpha) * (1.0f - alpha));
      sc_local_colors (job, pixel % job->width, pixel / job->width, local);
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        job->colors.plane[c][pixel] = sc_clampf (
            local[1].v[c]
                + gain
                      * (job->image.plane[c][pixel] - sc_mix (local[0].v[c], local[1].v[c], alpha)),
            0.0f, 255.0f);
    }
}
