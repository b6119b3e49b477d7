/* The discrete cosine transform of eight samples. */
#pragma once

#include "gpu/core/portable-math.h"

#define SC_DCT_SIDE 8

/* cos (n pi / 16) / 2 */
#define SC_COS1 0.49039264f
#define SC_COS2 0.46193977f
#define SC_COS3 0.41573481f
#define SC_COS4 0.35355339f
#define SC_COS5 0.27778512f
#define SC_COS6 0.19134172f
#define SC_COS7 0.09754516f

/* The odd half of the transform, which is its own inverse. */
SC_INLINE void
sc_dct_odd (float a, float b, float c, float d, float out[4])
{
  out[0] = sc_fma (SC_COS1, a, sc_fma (SC_COS3, b, sc_fma (SC_COS5, c, SC_COS7 * d)));
  out[1] = sc_fma (SC_COS3, a, sc_fma (-SC_COS7, b, sc_fma (-SC_COS1, c, -SC_COS5 * d)));
  out[2] = sc_fma (SC_COS5, a, sc_fma (-SC_COS1, b, sc_fma (SC_COS7, c, SC_COS3 * d)));
  out[3] = sc_fma (SC_COS7, a, sc_fma (-SC_COS5, b, sc_fma (SC_COS3, c, -SC_COS1 * d)));
}

/* The orthonormal DCT-II, in place. */
SC_INLINE void
sc_dct_forward (float v[SC_DCT_SIDE])
{
  float sum[4] = { v[0] + v[7], v[1] + v[6], v[2] + v[5], v[3] + v[4] }, odd[4];
  float outer = sum[0] + sum[3], inner = sum[1] + sum[2], wide = sum[0] - sum[3],
        narrow = sum[1] - sum[2];

  sc_dct_odd (v[0] - v[7], v[1] - v[6], v[2] - v[5], v[3] - v[4], odd);
  v[0] = SC_COS4 * (outer + inner);
  v[4] = SC_COS4 * (outer - inner);
  v[2] = sc_fma (SC_COS2, wide, SC_COS6 * narrow);
  v[6] = sc_fma (SC_COS6, wide, -SC_COS2 * narrow);
  SC_UNROLL
  for (int i = 0; i < 4; i++)
    v[2 * i + 1] = odd[i];
}

SC_INLINE void
sc_dct_inverse (float v[SC_DCT_SIDE])
{
  float outer = SC_COS4 * (v[0] + v[4]), inner = SC_COS4 * (v[0] - v[4]);
  float wide = sc_fma (SC_COS2, v[2], SC_COS6 * v[6]),
        narrow = sc_fma (SC_COS6, v[2], -SC_COS2 * v[6]);
  float even[4] = { outer + wide, inner + narrow, inner - narrow, outer - wide }, odd[4];

  sc_dct_odd (v[1], v[3], v[5], v[7], odd);
  SC_UNROLL
  for (int i = 0; i < 4; i++)
    {
      v[i] = even[i] + odd[i];
      v[7 - i] = even[i] - odd[i];
    }
}
