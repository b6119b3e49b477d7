/* Closed-form matting (Levin, Lischinski and Weiss, 2008): in each 3x3 window, alpha is a linear
 * function of colour. The prior holds every pixel a little, which makes the system quick to relax.
 */
#pragma once

#include "gpu/matte/pair-math.h"

#define SC_WINDOW_FLOOR 0.05f /* colour variance that a window takes for noise */
#define SC_STEP 1.3f
#define SC_SHARPENING 1.04f
#define SC_OWN_TERM (SC_EQUATION_TERMS / 2)
#define SC_WINDOW_BITS 0x1ce7u /* the first 3x3 of the 5x5 */

SC_INLINE ptrdiff_t
sc_first_term (int place)
{
  return (ptrdiff_t) (place / SC_EQUATION_GROUP) * SC_EQUATION_GROUP * SC_EQUATION_TERMS
         + place % SC_EQUATION_GROUP;
}

/* The rows and columns of the 5x5 round a pixel, with the image's border repeated. */
SC_INLINE void
sc_neighbourhood (const ScBand *band, int pixel, int rows[5], int columns[5])
{
  int x = pixel % band->width, y = pixel / band->width;

  SC_UNROLL
  for (int i = 0; i < 5; i++)
    {
      rows[i] = sc_clamp (y + i - 2, 0, band->height - 1) * band->width;
      columns[i] = sc_clamp (x + i - 2, 0, band->width - 1);
    }
}

/* Solves (m + floor I) x = b, for a symmetric m stored as xx, xy, xz, yy, yz, zz. Elimination
 * keeps its precision in floats where a window on an edge is all but singular. */
SC_INLINE ScColor
sc_solve_symmetric (const float m[6], float floor, ScColor b)
{
  float first = 1.0f / (m[0] + floor), yx = m[1] * first, zx = m[2] * first;
  float second = 1.0f / sc_maxf (m[3] + floor - yx * m[1], floor), yz = m[4] - yx * m[2],
        zy = yz * second;
  float by = b.v[1] - yx * b.v[0];
  float z = (b.v[2] - zx * b.v[0] - zy * by) / sc_maxf (m[5] + floor - zx * m[2] - zy * yz, floor);
  float y = by * second - zy * z;

  return sc_color (b.v[0] * first - yx * y - zx * z, y, z);
}

typedef struct
{
  ScColor mean, centred[9];
  float scatter[6];
} ScWindow;

/* Of the 3x3 colours from `corner`, whose rows are `pitch` apart. */
SC_INLINE ScWindow
sc_window (const ScColor *corner, int pitch)
{
  ScWindow window;
  ScColor sum = sc_color (0.0f, 0.0f, 0.0f);

  SC_UNROLL
  for (int i = 0; i < 9; i++)
    {
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        sum.v[c] += corner[i / 3 * pitch + i % 3].v[c];
    }
  window.mean = sc_color (sum.v[0] / 9.0f, sum.v[1] / 9.0f, sum.v[2] / 9.0f);
  SC_UNROLL
  for (int i = 0; i < 6; i++)
    window.scatter[i] = 0.0f;
  SC_UNROLL
  for (int i = 0; i < 9; i++)
    {
      ScColor off = window.centred[i] = sc_minus (corner[i / 3 * pitch + i % 3], window.mean);

      window.scatter[0] += off.v[0] * off.v[0];
      window.scatter[1] += off.v[0] * off.v[1];
      window.scatter[2] += off.v[0] * off.v[2];
      window.scatter[3] += off.v[1] * off.v[1];
      window.scatter[4] += off.v[1] * off.v[2];
      window.scatter[5] += off.v[2] * off.v[2];
    }
  return window;
}

/* Adds how the window at `corner` of the 5x5 predicts the middle pixel's alpha from its own. */
SC_INLINE void
sc_add_window (const ScColor colors[SC_EQUATION_TERMS], int corner,
               float weights[SC_EQUATION_TERMS])
{
  ScWindow window = sc_window (colors + corner, 5);
  ScColor slope = sc_solve_symmetric (window.scatter, 9.0f * SC_WINDOW_FLOOR,
                                      sc_minus (colors[SC_OWN_TERM], window.mean));

  SC_UNROLL
  for (int i = 0; i < 9; i++)
    weights[corner + i / 3 * 5 + i % 3] += 1.0f / 9.0f + sc_dot (slope, window.centred[i]);
}

/* A step adds each neighbour's term times its difference from the pixel, and the own term times
 * the prior's. */
SC_INLINE void
sc_write_equations (const ScWriteEquationsJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      int pixel = job->band.pixels[place], rows[5], columns[5];
      ScColor colors[SC_EQUATION_TERMS];
      float weights[SC_EQUATION_TERMS] = { 0.0f }, *terms = job->terms + sc_first_term (place);
      ScPrior prior = job->priors[place];
      unsigned transparent = 0;

      sc_neighbourhood (&job->band, pixel, rows, columns);
      for (int i = 0; i < SC_EQUATION_TERMS; i++)
        {
          int near = rows[i / 5] + columns[i % 5];

          colors[i] = sc_color_at (&job->image, near);
          transparent |= (unsigned) (job->band.places[near] == SC_PLACE_TRANSPARENT) << i;
        }
      /* A transparent pixel is no background, whatever colour it hides. */
      SC_UNROLL
      for (int window = 0; window < 9; window++)
        if ((transparent >> (window / 3 * 5 + window % 3) & SC_WINDOW_BITS) == 0)
          sc_add_window (colors, window / 3 * 5 + window % 3, weights);
      weights[SC_OWN_TERM] = prior.trust;
      for (int i = 0; i < SC_EQUATION_TERMS; i++)
        terms[(ptrdiff_t) i * SC_EQUATION_GROUP] = weights[i] * (SC_STEP / (9.0f + prior.trust));
      job->mattes[0][pixel] = job->mattes[1][pixel] = prior.alpha;
    }
}

/* A projected gradient step with momentum. */
SC_INLINE void
sc_relax (const ScRelaxJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      int pixel = job->band.pixels[place], rows[5], columns[5];
      const float *terms = job->terms + sc_first_term (place);
      float alpha = job->from[pixel], steps[5] = { 0.0f };

      sc_neighbourhood (&job->band, pixel, rows, columns);
      SC_UNROLL
      for (int row = 0; row < 5; row++)
        {
          SC_UNROLL
          for (int column = 0; column < 5; column++)
            steps[row] +=
                terms[(ptrdiff_t) (row * 5 + column) * SC_EQUATION_GROUP]
                * ((row * 5 + column == SC_OWN_TERM ? job->priors[place].alpha
                                                    : job->from[rows[row] + columns[column]])
                   - alpha);
        }
      job->to[pixel] = sc_clampf (alpha + job->momentum * (alpha - job->to[pixel])
                                      + (steps[0] + steps[1]) + (steps[2] + steps[3]) + steps[4],
                                  job->priors[place].least, job->priors[place].most);
    }
}

SC_INLINE void
sc_sharpen (const ScSharpenJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      float *alpha = &job->matte[job->band.pixels[place]];
      *alpha = sc_clampf (0.5f + SC_SHARPENING * (*alpha - 0.5f), 0.0f, 1.0f);
    }
}
