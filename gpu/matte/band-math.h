/* Which pixels are unknown. Openness is 1 at the band's rim, and grows towards its middle. */
#pragma once

#include "gpu/cut/seeds.h"
#include "gpu/matte/outline-math.h"

#define SC_RIM_SLOPE 6.0f
#define SC_HINTED_OPENNESS 1000.0f
/* A pixel is at most this much further from the outline than the cells round it say. */
#define SC_CELL_SLACK 6.0f

/* Softness is how far the matte is from the cut. Noise accounts for a haze, and a hard edge is soft
 * on its outline too. */
#define SC_HAZE 0.06f
#define SC_MOST_SOFTNESS 0.4f
#define SC_OUTLINE_SOFTNESS 0.3f

SC_INLINE ScRect
sc_cell_pixels (const ScBand *band, int x, int y)
{
  ScRect cell = { x * SC_EDGE_CELL, y * SC_EDGE_CELL,
                  sc_min (SC_EDGE_CELL, band->width - x * SC_EDGE_CELL),
                  sc_min (SC_EDGE_CELL, band->height - y * SC_EDGE_CELL) };

  return cell;
}

SC_INLINE float
sc_cell_at (const ScCells *cells, int x, int y)
{
  return cells->values[sc_index (sc_clamp (x, 0, cells->width - 1),
                                 sc_clamp (y, 0, cells->height - 1), cells->width)];
}

/* At a point of a grid that is `finer` times as fine. */
SC_INLINE float
sc_between_cells (const ScCells *cells, int finer, int x, int y)
{
  int left, right, top, bottom;
  float across = sc_coarse_position (x, 1.0f / (float) finer, cells->width, &left, &right);
  float down = sc_coarse_position (y, 1.0f / (float) finer, cells->height, &top, &bottom);
  const float *above = cells->values + sc_index (0, top, cells->width),
              *below = cells->values + sc_index (0, bottom, cells->width);

  return sc_mix (sc_mix (above[left], above[right], across),
                 sc_mix (below[left], below[right], across), down);
}

SC_INLINE int
sc_hint_at (const ScBandRule *rule, ptrdiff_t pixel)
{
  return rule->hints != NULL ? rule->hints[pixel] : (int) SC_SEED_NONE;
}

/* What the last try, or the reduced image, says. */
SC_INLINE float
sc_opened_at (const ScBandRule *rule, int x, int y)
{
  return rule->openness.values != NULL ? sc_between_cells (&rule->openness, SC_EDGE_CELL, x, y)
                                       : 0.0f;
}

/* Brings the band's rim to where nothing is `left` of its reach. */
SC_INLINE float
sc_limit_openness (float openness, float left, float reach)
{
  return sc_clampf (1.0f + SC_RIM_SLOPE * left / reach, 0.0f, openness);
}

SC_INLINE float
sc_openness_at (const ScBandRule *rule, int x, int y, ptrdiff_t pixel)
{
  int hint = sc_hint_at (rule, pixel);

  if (hint == SC_SEED_BACKGROUND || sc_is_transparent (rule->sides.alpha, pixel))
    return 0.0f;
  if (hint == SC_SEED_OBJECT && !rule->is_inherited)
    return SC_HINTED_OPENNESS;
  if (hint == SC_SEED_NONE && rule->seeds != NULL && rule->seeds[pixel] != SC_SEED_NONE)
    return 0.0f;

  float depth = sqrtf ((float) rule->distance2[pixel]);
  float opened = sc_opened_at (rule, x, y);
  if (hint == SC_SEED_NONE && rule->limit > 0.0f)
    opened = sc_limit_openness (opened, rule->limit - depth, rule->limit);
  return sc_maxf (rule->core / depth, opened);
}

SC_INLINE void
sc_make_known (const ScBand *band, const ScSides *sides, float *const mattes[2], ptrdiff_t pixel)
{
  int object = sc_is_object (sides, pixel);

  mattes[0][pixel] = mattes[1][pixel] = (float) object;
  band->places[pixel] = sc_is_transparent (sides->alpha, pixel) ? SC_PLACE_TRANSPARENT
                        : object                                ? SC_PLACE_OBJECT
                                                                : SC_PLACE_BACKGROUND;
}

SC_INLINE void
sc_start_cells_at (const ScBandJob *job, int x, int y)
{
  ScRect cell = sc_cell_pixels (&job->band, x, y);
  int nearest = SC_FAR, hinted = 0;

  for (int row = cell.y; row < cell.y + cell.height; row++)
    for (int column = cell.x; column < cell.x + cell.width; column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->band.width);

        sc_make_known (&job->band, &job->rule.sides, job->mattes, pixel);
        nearest = sc_min (nearest, job->rule.distance2[pixel]);
        hinted |= sc_hint_at (&job->rule, pixel) == SC_SEED_OBJECT;
      }
  job->flags[sc_index (x, y, job->width)] =
      (uint8_t) ((nearest <= 1 ? SC_CELL_ON_OUTLINE : 0)
                 | (nearest < SC_FAR ? SC_CELL_NEAR_OUTLINE : 0) | (hinted ? SC_CELL_HINTED : 0));
}

SC_INLINE void
sc_measure_cells_at (const ScMeasureCellsJob *job, int x, int y)
{
  int steps = sc_is_near_outline (&job->tiles, x * SC_EDGE_CELL, y * SC_EDGE_CELL) ? job->reach : 0;
  float best = (float) (job->reach * job->reach);

  for (int step = 0; step < steps && (float) (step * step) < best; step++)
    {
      SC_UNROLL
      for (int way = -1; way <= 1; way += 2)
        if (job->vertical != NULL)
          best =
              sc_minf (best, (float) (step * step)
                                 + job->vertical[sc_index (
                                     sc_clamp (x + way * step, 0, job->width - 1), y, job->width)]);
        else if (job->flags[sc_index (x, sc_clamp (y + way * step, 0, job->height - 1), job->width)]
                 & SC_CELL_ON_OUTLINE)
          best = (float) (step * step);
    }
  job->to[sc_index (x, y, job->width)] = best;
}

SC_INLINE void
sc_weigh_softness_at (const ScWeighSoftnessJob *job, int x, int y)
{
  ScRect cell = sc_cell_pixels (&job->band, x, y);
  int rows = job->flags[sc_index (x, y, job->width)] & SC_CELL_IN_BAND ? cell.height : 0;
  float sum = 0.0f;

  for (int row = cell.y; row < cell.y + rows; row++)
    for (int column = cell.x; column < cell.x + cell.width; column++)
      {
        ptrdiff_t pixel = sc_index (column, row, job->band.width);
        float off = fabsf (job->matte[pixel] - (float) sc_is_object (&job->rule.sides, pixel));
        int place = job->band.places[pixel];

        if (place >= 0)
          sum += sc_clampf (off - SC_HAZE, 0.0f, SC_MOST_SOFTNESS) * job->priors[place].clarity
                 * (job->rule.distance2[pixel] <= 2 ? SC_OUTLINE_SOFTNESS : 1.0f);
      }
  job->to[sc_index (x, y, job->width)] = sum / (SC_EDGE_CELL * SC_EDGE_CELL);
}

SC_INLINE void
sc_halve_cells_at (const ScHalveCellsJob *job, int x, int y)
{
  job->to[sc_index (x, y, job->width)] =
      0.25f
      * (sc_cell_at (&job->from, 2 * x, 2 * y) + sc_cell_at (&job->from, 2 * x + 1, 2 * y)
         + sc_cell_at (&job->from, 2 * x, 2 * y + 1)
         + sc_cell_at (&job->from, 2 * x + 1, 2 * y + 1));
}

/* A hard edge is soft on average only in a small window, and fur in a large one too. So the band
 * takes in every window, of any size, that is soft enough. */
SC_INLINE void
sc_open_cells_at (const ScOpenCellsJob *job, int x, int y)
{
  ptrdiff_t cell = sc_index (x, y, job->width);
  float sum = 0.0f;

  SC_UNROLL
  for (int i = 0; i < 9; i++)
    sum += sc_cell_at (&job->softness, x + i % 3 - 1, y + i / 3 - 1);

  float openness = job->gain * sum / 9.0f;
  if (job->coarser.values != NULL)
    openness = sc_maxf (openness, sc_between_cells (&job->coarser, 2, x, y));
  if (job->depth2 != NULL)
    openness = sc_limit_openness (
        openness, job->reach - SC_CELL_SLACK - SC_EDGE_CELL * sqrtf (job->depth2[cell]),
        job->reach);
  job->to[cell] = openness;
}

SC_INLINE int
sc_may_be_open (const ScCells *openness, int x, int y)
{
  float most = 0.0f;

  for (int i = 0; i < 9 && openness->values != NULL; i++)
    most = sc_maxf (most, sc_cell_at (openness, x + i % 3 - 1, y + i / 3 - 1));
  return most >= 1.0f;
}

SC_INLINE void
sc_list_band_at (const ScBandJob *job, int x, int y)
{
  uint8_t *flags = &job->flags[sc_index (x, y, job->width)];

  if (*flags == 0 && !sc_may_be_open (&job->rule.openness, x, y))
    return;

  ScRect cell = sc_cell_pixels (&job->band, x, y);
  int unknown = 0, count = 0;
  for (int row = 0; row < cell.height; row++)
    for (int column = 0; column < cell.width; column++)
      {
        ptrdiff_t pixel = sc_index (cell.x + column, cell.y + row, job->band.width);

        if (sc_openness_at (&job->rule, cell.x + column, cell.y + row, pixel) >= 1.0f)
          {
            unknown |= 1 << (row * SC_EDGE_CELL + column);
            count++;
          }
        else if (*flags & SC_CELL_IN_BAND)
          sc_make_known (&job->band, &job->rule.sides, job->mattes, pixel);
      }
  *flags = (uint8_t) ((*flags & ~SC_CELL_IN_BAND) | (count > 0 ? SC_CELL_IN_BAND : 0));

  int place = count > 0 ? (int) sc_atomic_add (job->count, count) : 0;
  for (int i = 0; unknown >> i != 0; i++)
    if (unknown >> i & 1)
      {
        ptrdiff_t pixel =
            sc_index (cell.x + i % SC_EDGE_CELL, cell.y + i / SC_EDGE_CELL, job->band.width);

        job->band.pixels[place] = (int32_t) pixel;
        job->band.places[pixel] = place++;
      }
}
