/* Between the full image and the reduced one. What is enlarged is not alpha but its line, the
 * linear function of colour that it follows in a window, so the full image supplies the detail. */
#pragma once

#include "gpu/matte/prior-math.h"
#include "gpu/matte/solve-math.h"

#define SC_LINE_FLOOR 2.0f /* colour variance that a line takes for noise */
#define SC_LINE_TRUST 0.1f
#define SC_INHERITED_OPENNESS 4.0f

/* The cut goes by majority. Any unknown pixel opens a reduced one, whose colour it is part of. */
SC_INLINE void
sc_reduce_marks_at (const ScReduceMarksJob *job, int x, int y)
{
  int left = sc_part_start (x, job->width, job->full_width),
      right = sc_part_start (x + 1, job->width, job->full_width);
  int top = sc_part_start (y, job->height, job->full_height),
      bottom = sc_part_start (y + 1, job->height, job->full_height);
  ptrdiff_t pixel = sc_index (x, y, job->width),
            middle = sc_index ((left + right) / 2, (top + bottom) / 2, job->full_width);
  int objects = 0, hints = 0;

  for (int row = top; row < bottom; row++)
    for (int column = left; column < right; column++)
      {
        objects += job->from.sides.cut[sc_index (column, row, job->full_width)] != 0;
        hints |= sc_hint_at (&job->from, sc_index (column, row, job->full_width));
      }

  int surplus = 2 * objects - (right - left) * (bottom - top);
  job->cut[pixel] = (uint8_t) (surplus != 0 ? surplus > 0 : job->from.sides.cut[middle] != 0);
  if (job->seeds != NULL)
    job->seeds[pixel] = job->from.seeds[middle];
  if (job->hints != NULL)
    job->hints[pixel] = (uint8_t) (hints & SC_SEED_OBJECT ? (int) SC_SEED_OBJECT : hints);
  if (job->alpha != NULL)
    job->alpha[pixel] = job->from.sides.alpha[middle];
}

/* A line has a slope for each channel, and then alpha at black. */
SC_INLINE void
sc_fit_lines_at (const ScFitLinesJob *job, int x, int y)
{
  ptrdiff_t pixels[9];
  float alphas[9], mean = 0.0f;
  int is_flat = 1;

  SC_UNROLL
  for (int i = 0; i < 9; i++)
    {
      pixels[i] = sc_index (sc_clamp (x + i % 3 - 1, 0, job->width - 1),
                            sc_clamp (y + i / 3 - 1, 0, job->height - 1), job->width);
      if (job->places[pixels[i]] == SC_PLACE_TRANSPARENT)
        pixels[i] = sc_index (x, y, job->width);
      alphas[i] = job->matte[pixels[i]];
      mean += alphas[i];
      is_flat &= alphas[i] == alphas[0];
    }
  mean /= 9.0f;

  ScColor line = sc_color (0.0f, 0.0f, 0.0f);
  line.v[3] = mean;
  if (!is_flat)
    {
      ScColor colors[9], shared = sc_color (0.0f, 0.0f, 0.0f);

      SC_UNROLL
      for (int i = 0; i < 9; i++)
        colors[i] = sc_color_at (&job->image, pixels[i]);

      ScWindow window = sc_window (colors, 3);
      SC_UNROLL
      for (int i = 0; i < 9; i++)
        {
          SC_UNROLL
          for (int c = 0; c < 3; c++)
            shared.v[c] += window.centred[i].v[c] * (alphas[i] - mean);
        }
      line = sc_solve_symmetric (window.scatter, 9.0f * SC_LINE_FLOOR, shared);
      line.v[3] = mean - sc_dot (line, window.mean);
    }
  job->lines[sc_index (x, y, job->width)] = line;
}

/* The four reduced pixels round a full one, and their weights. */
SC_INLINE void
sc_reduced_corners (const ScReduced *reduced, int x, int y, ptrdiff_t corners[4], float weights[4])
{
  int columns[2], rows[2];
  float across = sc_coarse_position (x, reduced->scale_x, reduced->width, &columns[0], &columns[1]);
  float down = sc_coarse_position (y, reduced->scale_y, reduced->height, &rows[0], &rows[1]);

  SC_UNROLL
  for (int i = 0; i < 4; i++)
    {
      corners[i] = sc_index (columns[i % 2], rows[i / 2], reduced->width);
      weights[i] = (i % 2 == 1 ? across : 1.0f - across) * (i / 2 == 1 ? down : 1.0f - down);
    }
}

SC_INLINE void
sc_inherit_cells_at (const ScInheritCellsJob *job, int x, int y)
{
  ScRect cell = sc_cell_pixels (&job->band, x, y);
  int middle_x = cell.x + cell.width / 2, middle_y = cell.y + cell.height / 2, differs = 0;
  float side = (float) sc_is_object (&job->sides, sc_index (middle_x, middle_y, job->band.width));
  ptrdiff_t corners[4];
  float weights[4];

  sc_reduced_corners (&job->reduced, middle_x, middle_y, corners, weights);
  SC_UNROLL
  for (int i = 0; i < 4; i++)
    differs |= job->matte[corners[i]] != side;
  job->to[sc_index (x, y, job->width)] = differs ? SC_INHERITED_OPENNESS : 0.0f;
}

SC_INLINE void
sc_inherit_priors (const ScInheritPriorsJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      int pixel = job->band.pixels[place], x = pixel % job->band.width, y = pixel / job->band.width;
      ScColor color = sc_color_at (&job->image, pixel);
      int object = sc_is_object (&job->rule.sides, pixel);
      ptrdiff_t corners[4];
      float weights[4], alpha = 0.0f, unknown = 1e-6f, firmness = 0.0f;

      sc_reduced_corners (&job->reduced, x, y, corners, weights);
      SC_UNROLL
      for (int i = 0; i < 4; i++)
        {
          ScColor line = job->lines[corners[i]];
          int there = job->reduced_places[corners[i]];

          alpha +=
              weights[i]
              * (there == SC_PLACE_TRANSPARENT ? (float) object : sc_dot (line, color) + line.v[3]);
          if (there >= 0)
            {
              unknown += weights[i];
              firmness += weights[i] * sc_firmness (&job->reduced_priors[there]);
            }
        }

      ScPrior prior = { sc_clampf (alpha, 0.0f, 1.0f), SC_LINE_TRUST, 0.0f, 1.0f };
      if (sc_hint_at (&job->rule, pixel) == SC_SEED_NONE)
        {
          float own = sc_feather (&job->rule, pixel, 0.0f);
          /* Where the cut held the reduced matte, a line would only blur that cut. */
          float held = own * firmness / unknown;

          /* The reduced image cannot see a part this thin, so the cut speaks for it. */
          if (sc_is_thin (&job->band, &job->rule.sides, x, y, 3 * job->factor / 2))
            {
              prior.alpha = object ? own : 1.0f - own;
              held = sc_maxf (held, SC_THIN_SHARE);
            }
          sc_hold_to_side (&prior, object, held);
        }
      job->priors[place] = prior;
    }
}
