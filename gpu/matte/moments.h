/* Means and covariances of colours. */
#pragma once

#include "gpu/matte/matte-ops.h"
#include "gpu/pixels/pixels-math.h"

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
