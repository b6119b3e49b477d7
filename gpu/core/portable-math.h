/* exp and log in plain arithmetic. The C library's and CUDA's differ in the last bit, which would
 * give the two back ends different integer capacities. These are good to 1e-5. */
#pragma once

#include "gpu/core/portable.h"

#define SC_LN2 0.69314718f

/* The next three are faster on the GPU, and differ there in the last bits. */
SC_INLINE float
sc_fma (float a, float b, float c)
{
#ifdef __CUDA_ARCH__
  return fmaf (a, b, c);
#else
  return a * b + c;
#endif
}

SC_INLINE float
sc_divide (float dividend, float divisor)
{
#ifdef __CUDA_ARCH__
  return __fdividef (dividend, divisor);
#else
  return dividend / divisor;
#endif
}

/* For normal, positive x. */
SC_INLINE float
sc_inverse_sqrt (float x)
{
#ifdef __CUDA_ARCH__
  float result;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(x));
  return result;
#else
  return 1.0f / sqrtf (x);
#endif
}

/* For floats from 0 up, whose bits are in their order. Unlike sc_minf(), it leaves gcc no branch to
 * spread over the arithmetic that follows, which would then not vectorise. */
SC_INLINE float
sc_min_by_bits (float value, float limit)
{
  int32_t bits, most;

  memcpy (&bits, &value, sizeof bits);
  memcpy (&most, &limit, sizeof most);
  bits = sc_min (bits, most);
  memcpy (&value, &bits, sizeof value);
  return value;
}

/* e to the power -x, for x >= 0. */
SC_INLINE float
sc_exp_minus (float x)
{
  float halvings = sc_min_by_bits (x, 60.0f) * (1.0f / SC_LN2);
  int whole = (int) (halvings + 0.5f);
  float rest = ((float) whole - halvings) * SC_LN2;
  float series =
      1.0f
      + rest
            * (1.0f
               + rest
                     * (0.5f
                        + rest * (1.0f / 6.0f + rest * (1.0f / 24.0f + rest * (1.0f / 120.0f)))));
  int32_t bits = (127 - whole) << 23;
  float power;

  memcpy (&power, &bits, sizeof power);
  return series * power;
}

/* For normal, positive x. */
SC_INLINE float
sc_log (float x)
{
  int32_t bits;
  float mantissa;

  memcpy (&bits, &x, sizeof bits);
  int exponent = (bits >> 23) - 127;
  bits -= exponent * (1 << 23);
  memcpy (&mantissa, &bits, sizeof mantissa);

  float z = (mantissa - 1.0f) / (mantissa + 1.0f), z2 = z * z;
  return (float) exponent * SC_LN2
         + 2.0f * z
               * (1.0f
                  + z2 * (1.0f / 3.0f + z2 * (0.2f + z2 * (1.0f / 7.0f + z2 * (1.0f / 9.0f)))));
}
