/* IEEE half precision in integer arithmetic, which any processor has and which vectorises. */
#pragma once

#include "gpu/core/portable.h"

typedef uint16_t ScHalf;

#define SC_HALF_MAX 65504.0f
#define SC_HALF_MIN_NORMAL 0x1p-14f
#define SC_HALF_STEP 0x1p-24f       /* between numbers below that */
#define SC_HALF_REBIAS (112u << 23) /* between the two exponents */
#define SC_HALF_DROPPED_BITS 13

/* Infinities and NaN become large numbers. */
SC_INLINE float
sc_half_to_float (ScHalf half)
{
  int32_t magnitude = half & 0x7fff;
  uint32_t bits = ((uint32_t) magnitude << SC_HALF_DROPPED_BITS) + SC_HALF_REBIAS;
  float value;

  memcpy (&value, &bits, sizeof value);
  value = value < SC_HALF_MIN_NORMAL ? (float) magnitude * SC_HALF_STEP : value;
  return half & 0x8000 ? -value : value;
}

/* Rounds to the nearest, with ties to even, and saturates. */
SC_INLINE ScHalf
sc_half_from_float (float value)
{
  float magnitude = sc_minf (fabsf (value), SC_HALF_MAX);
  /* Floats just above one half lie SC_HALF_STEP apart, so this sum does the rounding. */
  float lifted = magnitude + 0.5f;
  uint32_t bits, lifted_bits;

  memcpy (&bits, &magnitude, sizeof bits);
  memcpy (&lifted_bits, &lifted, sizeof lifted_bits);
  bits += 0xfff + ((bits >> SC_HALF_DROPPED_BITS) & 1) - SC_HALF_REBIAS;
  bits = magnitude < SC_HALF_MIN_NORMAL ? lifted_bits & 0x7ff : bits >> SC_HALF_DROPPED_BITS;
  return (ScHalf) (value < 0.0f ? bits | 0x8000 : bits);
}
