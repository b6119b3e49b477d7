/* What both back ends do to a group of blocks. The first pass transforms blocks by Haar and
 * thresholds. The second transforms them by DCT and takes Wiener's gains from the first's result.
 * Across the blocks, both transform by Haar. */
#pragma once

#include "gpu/bm3d/bm3d-ops.h"
#include "gpu/noise/opponent.h"

#define SC_GROUP_THRESHOLD 2.7f
#define SC_GROUP_WIENER_NOISE 0.6f
/* Rounding can leave no variance where blocks overlap. */
#define SC_LEAST_VARIANCE_SHARE 1e-3f

/* At most 1,600 blocks cover a pixel, so these two keep its sum within 32 bits. */
#define SC_LARGEST_WEIGHT 256.0f
#define SC_LARGEST_REMOVED 4096.0f /* in the job's units */

#define SC_OWN_PLACE (SC_SEARCH_REACH * SC_SEARCH_SIDE + SC_SEARCH_REACH)
#define SC_NO_RANK 0xffffffffu

SC_INLINE int
sc_place_x (int place)
{
  return (int) ((unsigned) place % SC_SEARCH_SIDE) - SC_SEARCH_REACH;
}

SC_INLINE int
sc_place_y (int place)
{
  return (int) ((unsigned) place / SC_SEARCH_SIDE) - SC_SEARCH_REACH;
}

/* Orders the candidates of the group at `left` and `top`. The place is in the lowest bits, so no
 * two tie. */
SC_INLINE uint32_t
sc_match_rank (const ScGroupRows *rows, int left, int top, int place, float distance)
{
  int x = left + sc_place_x (place), y = top + sc_place_y (place);
  int is_inside = (x >= 0) & (y >= 0) & (x <= rows->width - SC_BLOCK_SIDE)
                  & (y <= rows->height - SC_BLOCK_SIDE);
  uint32_t bits;

  memcpy (&bits, &distance, sizeof bits);
  bits = place == SC_OWN_PLACE ? 0 : (bits / SC_SEARCH_AREA + 1) * SC_SEARCH_AREA;
  return is_inside ? bits + (uint32_t) place : SC_NO_RANK;
}

SC_INLINE void
sc_haar_pair (float *sum, float *difference)
{
  float first = *sum;

  *sum = (first + *difference) * SC_INVERSE_SQRT2;
  *difference = (first - *difference) * SC_INVERSE_SQRT2;
}

/* The orthonormal Haar transform of 8 or 16 values. Each difference stays where the second half of
 * its span begins. */
SC_INLINE void
sc_haar_forward (float *v, int count)
{
  SC_UNROLL
  for (int level = 0; level < 4; level++)
    SC_UNROLL for (int i = 0; i < SC_GROUP_SIZE;
                   i += 2) if (i % (2 << level) == 0 && i + (1 << level) < count)
        sc_haar_pair (&v[i], &v[i + (1 << level)]);
}

SC_INLINE void
sc_haar_inverse (float *v, int count)
{
  SC_UNROLL
  for (int level = 3; level >= 0; level--)
    SC_UNROLL for (int i = 0; i < SC_GROUP_SIZE;
                   i += 2) if (i % (2 << level) == 0 && i + (1 << level) < count)
        sc_haar_pair (&v[i], &v[i + (1 << level)]);
}

SC_INLINE void
sc_line_forward (float v[SC_BLOCK_SIDE], int has_pilot)
{
  if (has_pilot)
    sc_dct_forward (v);
  else
    sc_haar_forward (v, SC_BLOCK_SIDE);
}

SC_INLINE void
sc_line_inverse (float v[SC_BLOCK_SIDE], int has_pilot)
{
  if (has_pilot)
    sc_dct_inverse (v);
  else
    sc_haar_inverse (v, SC_BLOCK_SIDE);
}

/* The Haar difference that has block `one` on one side, and the later block `other` on the other.
 */
SC_INLINE int
sc_parting_difference (int one, int other)
{
  int differing = one ^ other, half = differing >= 8   ? 8
                                      : differing >= 4 ? 4
                                      : differing >= 2 ? 2
                                                       : 1;

  return other & -half;
}

/* Blocks that overlap share their noise (Mäkinen, Azzari and Foi, 2020). Given the summed
 * correlations of the pairs that each difference parts, this leaves the variances of one
 * coefficient across the group, as multiples of a lone block's. */
SC_INLINE void
sc_group_variances (float v[SC_GROUP_SIZE])
{
  float of_sum[SC_GROUP_SIZE];

  SC_UNROLL
  for (int i = 0; i < SC_GROUP_SIZE; i++)
    of_sum[i] = 1.0f;
  SC_UNROLL
  for (int level = 0; level < 4; level++)
    SC_UNROLL for (int i = 0; i < SC_GROUP_SIZE; i += 2) if (i % (2 << level) == 0)
    {
      int half = 1 << level;
      float apart = 0.5f * (of_sum[i] + of_sum[i + half]), shared = v[i + half] / (float) half;

      of_sum[i] = apart + shared;
      v[i + half] = sc_maxf (apart - shared, SC_LEAST_VARIANCE_SHARE);
    }
  v[0] = sc_maxf (of_sum[0], SC_LEAST_VARIANCE_SHARE);
}

/* From the group's first coefficient in the first channel, which holds its mean brightness. */
SC_INLINE float
sc_group_noise (const ScGroupTables *tables, float first, int channels)
{
  return sc_noise_variance_at (tables->curve,
                               first * (channels == 1 ? 1.0f : SC_INVERSE_SQRT3) / 32.0f);
}

/* The share of a coefficient that is kept. The first pass is its own `pilot`. */
SC_INLINE float
sc_group_gain (float pilot, float variance, int has_pilot)
{
  float energy = pilot * pilot;

  return has_pilot ? sc_divide (energy, sc_fma (SC_GROUP_WIENER_NOISE, variance, energy))
         : energy > SC_GROUP_THRESHOLD * SC_GROUP_THRESHOLD * variance ? 1.0f
                                                                       : 0.0f;
}

/* `kept` is the variance of the noise in the first channel's result, and `of_mean` that of a lone
 * block's mean. The less is kept, the more the group counts. */
SC_INLINE int32_t
sc_group_weight (float kept, float of_mean, float window)
{
  return 1
         + (int32_t) ((SC_LARGEST_WEIGHT - 1.0f) * sc_inverse_sqrt (1.0f + kept / of_mean)
                      * window);
}

SC_INLINE int32_t
sc_weigh_removed (float removed, float units, int32_t weight)
{
  return (int32_t) (sc_clampf (removed * units, -SC_LARGEST_REMOVED, SC_LARGEST_REMOVED)
                    * (float) weight);
}
