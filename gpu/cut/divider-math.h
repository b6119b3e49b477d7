/* Fisher's discriminant between the colors on the two sides of the logits' outline, cell by cell.
 * It is linear in the color, so its coefficients can be enlarged, and applied to every pixel. */
#pragma once

#include "gpu/cut/energy-math.h"

#define SC_DIVIDER_RADIUS 4
#define SC_SAMPLED_LOGIT 1.0f /* a cell nearer to zero may hold both sides */
#define SC_SETTLED_LOGIT 4.0f /* the colors never pull harder */
#define SC_LEAST_VARIANCE 150.0f
#define SC_WIDEST_GAP 16.0f /* between the two mean colors' values */
#define SC_FEW_SAMPLES 0.5f /* a side with less weight is not trusted fully */

typedef struct
{
  float weight, sum[3], squares;
} ScColorSample;

/* A Gaussian of sigma 2. */
SC_INLINE float
sc_divider_weight (int tap)
{
  const float weight[SC_DIVIDER_RADIUS + 1] = { 1.0f, 0.8825f, 0.6065f, 0.3247f, 0.1353f };

  return weight[tap < 0 ? -tap : tap];
}

SC_INLINE int
sc_is_settled (const ScDivideColorsJob *job, int x, int y)
{
  float sign = job->logits[sc_index (x, y, job->width)] > 0.0f ? 1.0f : -1.0f;
  int settled = 1;

  SC_UNROLL
  for (int i = 0; i < 9; i++)
    settled &=
        sign
            * job->logits[sc_index (sc_clamp (x + i % 3 - 1, 0, job->width - 1),
                                    sc_clamp (y + i / 3 - 1, 0, job->height - 1), job->width)]
        > SC_SETTLED_LOGIT;
  return settled;
}

SC_INLINE void
sc_add_color_sample (ScColorSample *sample, ScFeature feature, float weight)
{
  sample->weight += weight;
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    {
      float value = (float) feature.v[c] / SC_FEATURE_ONE;

      sample->sum[c] += weight * value;
      sample->squares += weight * value * value;
    }
}

/* A cell gives the pixel at its centre. */
SC_INLINE void
sc_sample_sides (const ScDivideColorsJob *job, int x, int y, ScColorSample *object,
                 ScColorSample *background)
{
  float across = (float) job->image_width / (float) job->width,
        down = (float) job->image_height / (float) job->height;

  for (int row = sc_max (y - SC_DIVIDER_RADIUS, 0);
       row <= sc_min (y + SC_DIVIDER_RADIUS, job->height - 1); row++)
    for (int column = sc_max (x - SC_DIVIDER_RADIUS, 0);
         column <= sc_min (x + SC_DIVIDER_RADIUS, job->width - 1); column++)
      {
        float logit = job->logits[sc_index (column, row, job->width)],
              weight = sc_divider_weight (column - x) * sc_divider_weight (row - y);
        ptrdiff_t pixel = sc_index ((int) (((float) column + 0.5f) * across),
                                    (int) (((float) row + 0.5f) * down), job->image_width);

        if (logit > SC_SAMPLED_LOGIT && !sc_is_transparent (job->alpha, pixel))
          sc_add_color_sample (object, job->features[pixel], weight);
        else if (logit < -SC_SAMPLED_LOGIT && !sc_is_transparent (job->alpha, pixel))
          sc_add_color_sample (background, job->features[pixel], weight);
      }
}

SC_INLINE void
sc_divide_colors_at (const ScDivideColorsJob *job, int x, int y)
{
  ScColorSample object = { 0.0f, { 0.0f }, 0.0f }, background = object;

  if (!sc_is_settled (job, x, y))
    sc_sample_sides (job, x, y, &object, &background);

  float trust = sc_minf (sc_minf (object.weight, background.weight) / SC_FEW_SAMPLES, 1.0f);
  float per_object = 1.0f / sc_maxf (object.weight, 1e-3f),
        per_background = 1.0f / sc_maxf (background.weight, 1e-3f);
  float scatter = object.squares * per_object + background.squares * per_background;
  float difference[3], distance2 = 0.0f, middle = 0.0f;

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    {
      float inside = object.sum[c] * per_object, outside = background.sum[c] * per_background;

      difference[c] = inside - outside;
      distance2 += difference[c] * difference[c];
      middle += difference[c] * 0.5f * (inside + outside);
      scatter -= inside * inside + outside * outside;
    }

  /* Half of a side's scatter is taken to lie along the difference. */
  float gain =
      trust / (0.25f * sc_maxf (scatter, 0.0f) + SC_LEAST_VARIANCE + distance2 / SC_WIDEST_GAP);

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    job->dividers[sc_index (x, c * job->height + y, job->width)] =
        gain * difference[c] / SC_FEATURE_ONE;
  job->dividers[sc_index (x, 3 * job->height + y, job->width)] = -gain * middle;
}
