/* For the per-pixel maths that gcc and nvcc both compile. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __CUDACC__
#define SC_INLINE static __host__ __device__ __forceinline__
#else
#define SC_INLINE static inline __attribute__ ((always_inline))
#endif

/* Array indices are constants after unrolling: CUDA keeps such arrays in registers, and gcc can
 * vectorise the loop around them. */
#if defined(__CUDA_ARCH__)
#define SC_UNROLL _Pragma ("unroll")
#elif defined(__CUDACC__)
#define SC_UNROLL
#else
#define SC_UNROLL _Pragma ("GCC unroll 16")
#endif

/* Tells gcc that the next loop's iterations do not depend on each other. */
#if defined(__clang__) || defined(__CUDACC__)
#define SC_INDEPENDENT
#else
#define SC_INDEPENDENT _Pragma ("GCC ivdep")
#endif

typedef struct
{
  int x, y, width, height;
} ScRect;

/* Sums of integers, which come out the same in any order. */
typedef unsigned long long ScSum;

/* These four are atomic. The first and the last return what was there before. */
SC_INLINE ScSum
sc_atomic_add (ScSum *sum, ScSum value)
{
#ifdef __CUDA_ARCH__
  return atomicAdd (sum, value);
#else
  return __atomic_fetch_add (sum, value, __ATOMIC_RELAXED);
#endif
}

SC_INLINE ScSum
sc_atomic_load (const ScSum *sum)
{
#ifdef __CUDA_ARCH__
  return *(const volatile ScSum *) sum;
#else
  return __atomic_load_n (sum, __ATOMIC_RELAXED);
#endif
}

SC_INLINE void
sc_atomic_max (ScSum *largest, ScSum value)
{
#ifdef __CUDA_ARCH__
  atomicMax (largest, value);
#else
  ScSum seen = sc_atomic_load (largest);
  while (seen < value
         && !__atomic_compare_exchange_n (largest, &seen, value, 1, __ATOMIC_RELAXED,
                                          __ATOMIC_RELAXED))
    continue;
#endif
}

/* Stores `value` if the slot holds 0. */
SC_INLINE ScSum
sc_atomic_claim (ScSum *slot, ScSum value)
{
#ifdef __CUDA_ARCH__
  return atomicCAS (slot, 0, value);
#else
  ScSum seen = 0;
  __atomic_compare_exchange_n (slot, &seen, value, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return seen;
#endif
}

SC_INLINE int
sc_min (int a, int b)
{
  return a < b ? a : b;
}
SC_INLINE int
sc_max (int a, int b)
{
  return a > b ? a : b;
}
SC_INLINE int
sc_clamp (int value, int low, int high)
{
  return sc_min (sc_max (value, low), high);
}
SC_INLINE float
sc_minf (float a, float b)
{
  return a < b ? a : b;
}
SC_INLINE float
sc_maxf (float a, float b)
{
  return a > b ? a : b;
}

/* NaN becomes `low`. */
SC_INLINE float
sc_clampf (float value, float low, float high)
{
  return sc_minf (sc_maxf (value, low), high);
}
SC_INLINE float
sc_mix (float from, float to, float share)
{
  return from + (to - from) * share;
}

/* Halves round away from zero. Unlike lroundf(), this vectorises. */
SC_INLINE int
sc_round (float value)
{
  return (int) (value + copysignf (0.5f, value));
}
/* For a word that has one. */
SC_INLINE int
sc_lowest_bit (uint32_t word)
{
#ifdef __CUDA_ARCH__
  return __ffs (word) - 1;
#else
  return __builtin_ctz (word);
#endif
}

SC_INLINE int
sc_div_up (int count, int step)
{
  return (count + step - 1) / step;
}
SC_INLINE ptrdiff_t
sc_index (int x, int y, int width)
{
  return (ptrdiff_t) y * width + x;
}
SC_INLINE int
sc_inside (int x, int y, int width, int height)
{
  return x >= 0 && y >= 0 && x < width && y < height;
}

SC_INLINE int
sc_rect_equal (ScRect one, ScRect other)
{
  return one.x == other.x && one.y == other.y && one.width == other.width
         && one.height == other.height;
}

/* All zero where they do not meet. */
SC_INLINE ScRect
sc_rect_intersect (ScRect one, ScRect other)
{
  int left = sc_max (one.x, other.x), top = sc_max (one.y, other.y);
  ScRect both = { left, top, sc_min (one.x + one.width, other.x + other.width) - left,
                  sc_min (one.y + one.height, other.y + other.height) - top },
         none = { 0, 0, 0, 0 };

  return both.width > 0 && both.height > 0 ? both : none;
}

/* An empty rectangle adds nothing. */
SC_INLINE ScRect
sc_rect_enclose (ScRect one, ScRect other)
{
  int left = sc_min (one.x, other.x), top = sc_min (one.y, other.y);
  ScRect both = { left, top, sc_max (one.x + one.width, other.x + other.width) - left,
                  sc_max (one.y + one.height, other.y + other.height) - top };

  return one.width == 0 ? other : other.width == 0 ? one : both;
}

/* Reflects any index into 0 .. size - 1 without repeating the edge: -1 becomes 1. */
SC_INLINE int
sc_mirror (int index, int size)
{
  if (index >= 0 && index < size)
    return index;
  if (size == 1)
    return 0;

  int period = 2 * (size - 1);
  int phase = (index < 0 ? -index : index) % period;
  return phase < size ? phase : period - phase;
}

/* Where part `part` starts when `size` items are cut into `parts` nearly equal parts. */
SC_INLINE int
sc_part_start (int part, int parts, int size)
{
  return (int) (((int64_t) part * size + parts - 1) / parts);
}
