/* From seeds, masks and logits to each pixel's pull. */
#pragma once

#include "gpu/cut/divider-math.h"

#define SC_SOFT_HOLD 10.0f
#define SC_FIRM_FROM 0.8f
#define SC_LOGIT_BIAS 0.5f /* the network and the cut both tend to fall short */
#define SC_CORRECTED_LOGIT 8.0f
#define SC_CORRECTION_REACH 0.5f /* in remoteness */
#define SC_STRONGEST_POOLED_PULL 16.0f
#define SC_POOLED_SAMPLES 4 /* a side of a cell */

SC_INLINE float
sc_coarse_at (ScCoarsePlane coarse, int plane, int width, int height, int x, int y)
{
  return sc_enlarged_at (coarse.values + (ptrdiff_t) plane * coarse.width * coarse.height,
                         coarse.width, coarse.height, width, height, x, y);
}

SC_INLINE void
sc_read_logits_at (const ScReadLogitsJob *job, int x, int y)
{
  float logit = sc_coarse_at (job->logits, 0, job->width, job->height, x, y);

  job->opinion[sc_index (x, y, job->width)] =
      logit > 0.0f ? SC_OPINION_OBJECT : SC_OPINION_BACKGROUND;
}

SC_INLINE void
sc_dissent_at (const ScDissentJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  int opinion = job->mask[pixel];

  job->to[pixel] = job->seeds[pixel]
                   & (opinion > SC_OPINION_UNDECIDED   ? SC_SEED_BACKGROUND
                      : opinion < SC_OPINION_UNDECIDED ? SC_SEED_OBJECT
                                                       : SC_SEED_NONE);
}

SC_INLINE int
sc_in_core (const ScBoxSeedsJob *job, int x, int y)
{
  int column = (int) ((int64_t) x * job->guess_width / job->width),
      row = (int) ((int64_t) y * job->guess_height / job->height);

  for (int i = 0; i < 9; i++)
    if (job->guess[sc_index (
            sc_clamp (column + (i % 3 - 1) * job->core_margin, 0, job->guess_width - 1),
            sc_clamp (row + (i / 3 - 1) * job->core_margin, 0, job->guess_height - 1),
            job->guess_width)]
        == 0)
      return 0;
  return 1;
}

SC_INLINE void
sc_box_seeds_at (const ScBoxSeedsJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  uint8_t seed = job->seeds[pixel];

  if (!sc_inside (x - job->box.x, y - job->box.y, job->box.width, job->box.height))
    seed = SC_SEED_BACKGROUND;
  else if (seed == SC_SEED_NONE && job->guess != NULL && sc_in_core (job, x, y))
    seed = SC_SEED_OBJECT;
  job->to[pixel] = seed;
}

SC_INLINE float
sc_log_ratio_at (const ScTerminalGrid *grid, ptrdiff_t pixel)
{
  return grid->log_ratio[sc_color_bin (&grid->bins, grid->features[pixel])];
}

/* Seeds are hard, whatever the pull. A cell with both labels is free. */
SC_INLINE void
sc_store_terminal (const ScTerminalGrid *grid, ptrdiff_t pixel, float pull)
{
  int seed = sc_is_transparent (grid->alpha, pixel) ? (int) SC_SEED_BACKGROUND : grid->seeds[pixel];

  grid->terminal[pixel] = seed == SC_SEED_OBJECT       ? SC_MAX_TERMINAL
                          : seed == SC_SEED_BACKGROUND ? -SC_MAX_TERMINAL
                                                       : sc_round (SC_CAPACITY_ONE * pull);
}

/* The pull towards an imported mask: none at a stroke against it, and firm far from one. */
SC_INLINE float
sc_hold_at (const ScColorTerminalsJob *job, int object, int x, int y)
{
  float remoteness = sc_coarse_at (job->remoteness, object, job->width, job->height, x, y);
  float pull = SC_SOFT_HOLD * remoteness * remoteness
               + job->hold * sc_maxf (remoteness - SC_FIRM_FROM, 0.0f) / (1.0f - SC_FIRM_FROM);

  return object ? pull : -pull;
}

SC_INLINE void
sc_color_terminals_at (const ScColorTerminalsJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  float pull = job->color_weight * sc_log_ratio_at (&job->grid, pixel);

  if (job->held == NULL || job->held[pixel] != SC_OPINION_UNDECIDED)
    pull = pull
           + job->distance_weight * sc_coarse_at (job->nearness, 0, job->width, job->height, x, y)
           + job->bias + (job->held != NULL ? sc_hold_at (job, job->held[pixel] != 0, x, y) : 0.0f);
  sc_store_terminal (&job->grid, pixel, pull);
}

SC_INLINE float
sc_divide_at (const ScLogitTerminalsJob *job, int x, int y)
{
  ScFeature feature = job->grid.features[sc_index (x, y, job->width)];
  float value = sc_coarse_at (job->dividers, 3, job->width, job->height, x, y);

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    value += (float) feature.v[c] * sc_coarse_at (job->dividers, c, job->width, job->height, x, y);
  return sc_clampf (value, -SC_SETTLED_LOGIT, SC_SETTLED_LOGIT);
}

SC_INLINE void
sc_logit_terminals_at (const ScLogitTerminalsJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  float pull = sc_coarse_at (job->logits, 0, job->width, job->height, x, y) + SC_LOGIT_BIAS;

  if (job->dividers.values != NULL && fabsf (pull) < SC_SETTLED_LOGIT)
    pull += job->color_weight * sc_divide_at (job, x, y);

  /* Near a stroke that contradicts the network, the stroke's word counts. */
  for (int field = SC_FIELD_OBJECT; field <= SC_FIELD_BACKGROUND && job->remoteness.values != NULL;
       field++)
    {
      float nearness =
          sc_maxf (1.0f
                       - sc_coarse_at (job->remoteness, field, job->width, job->height, x, y)
                             / SC_CORRECTION_REACH,
                   0.0f);

      pull = sc_mix (pull, field == SC_FIELD_OBJECT ? SC_CORRECTED_LOGIT : -SC_CORRECTED_LOGIT,
                     nearness * nearness);
    }
  sc_store_terminal (&job->grid, pixel, pull);
}

SC_INLINE void
sc_pool_pull_at (const ScPoolPullJob *job, int x, int y)
{
  const int limit = (int) (SC_STRONGEST_POOLED_PULL * SC_CAPACITY_ONE);
  ScRect cell =
      sc_cell_footprint (x, y, job->width, job->height, job->from_width, job->from_height);
  int sum = 0;

  for (int row = 0; row < SC_POOLED_SAMPLES; row++)
    for (int column = 0; column < SC_POOLED_SAMPLES; column++)
      sum += sc_clamp (
          job->terminal[sc_index (cell.x + (2 * column + 1) * cell.width / (2 * SC_POOLED_SAMPLES),
                                  cell.y + (2 * row + 1) * cell.height / (2 * SC_POOLED_SAMPLES),
                                  job->from_width)],
          -limit, limit);
  job->pull[sc_index (x, y, job->width)] =
      (float) sum / (SC_POOLED_SAMPLES * SC_POOLED_SAMPLES * SC_CAPACITY_ONE);
}
