/* Local colour models of both sides of the cut, on a grid of cells. */
#pragma once

#include "gpu/cut/seeds.h"
#include "gpu/matte/moments.h"
#include "gpu/matte/outline-math.h"

#define SC_MODEL_FLOOR 9.0f
#define SC_COLOR_TRUST 5e-6f /* times the fourth power of the sides' Mahalanobis distance */
#define SC_MAX_COLOR_TRUST 0.5f

SC_INLINE ScColor
sc_centred_color (const ScPlanes *image, ptrdiff_t pixel)
{
  const float grey[3] = { 128.0f, 128.0f, 128.0f };

  return sc_minus (sc_color_at (image, pixel), grey);
}

SC_INLINE int
sc_is_stroked (const uint8_t *seeds, ptrdiff_t pixel)
{
  return seeds != NULL && seeds[pixel] != SC_SEED_NONE;
}

/* The squared distance from the cut, in band widths. */
SC_INLINE float
sc_depth2 (const ScDepths *depths, ptrdiff_t pixel)
{
  return (float) depths->distance2[pixel] / (float) (depths->band_width * depths->band_width);
}

/* A pixel counts for its side's model by how surely it is unmixed. */
SC_INLINE void
sc_model_cells_at (const ScModelCellsJob *job, int x, int y)
{
  int left = x * job->cell_side, top = y * job->cell_side;
  int rows = sc_is_near_outline (&job->tiles, left, top) ? job->cell_side : 0;
  ScColorModel model;

  memset (&model, 0, sizeof model);
  for (int row = top; row < sc_min (top + rows, job->image_height); row++)
    for (int column = left; column < sc_min (left + job->cell_side, job->image_width); column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->image_width);
        float depth2 = sc_is_stroked (job->seeds, pixel)
                           ? 1.0f
                           : sc_minf (sc_depth2 (&job->depths, pixel), 1.0f),
              weight = depth2 * depth2;
        if (sc_is_transparent (job->sides.alpha, pixel))
          continue;
        if (sc_is_object (&job->sides, pixel))
          sc_add_moments (model.side[1], sc_centred_color (&job->image, pixel), weight);
        else
          sc_add_moments (model.side[0], sc_centred_color (&job->image, pixel), weight);
      }
  job->to[sc_index (x, y, job->width)] = model;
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
sc_model_at (const ScModelGrid *grid, int x, int y)
{
  int column[2], row[2];
  float across =
      sc_coarse_position (x, 1.0f / (float) grid->cell_side, grid->across, &column[0], &column[1]);
  float down = sc_coarse_position (y, 1.0f / (float) grid->cell_side, grid->down, &row[0], &row[1]);
  ScColorModel model;

  memset (&model, 0, sizeof model);
  SC_UNROLL
  for (int corner = 0; corner < 4; corner++)
    sc_add_model (&model,
                  &grid->cells[sc_index (column[corner % 2], row[corner / 2], grid->across)],
                  (corner % 2 ? across : 1.0f - across) * (corner / 2 ? down : 1.0f - down));
  return model;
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
