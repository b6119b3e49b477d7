/* Colour total variation by Chambolle and Pock's accelerated primal-dual method (2011).
 *
 * With chroma stretched by its weight w, the regulariser is the plain norm of the gradient, and the
 * data term of chroma weighs lambda / w^2. A step moves the image, extrapolates it, and moves the
 * dual field; in that order the extrapolated image is never stored. */
#pragma once

#include "gpu/core/portable-math.h"
#include "gpu/noise/opponent.h"
#include "gpu/pixels/pixels.h"

G_BEGIN_DECLS

enum
{
  SC_TV_LAMBDA,
  SC_TV_TIMESTEP,
  SC_TV_STEPS,
  SC_TV_CHROMA,
};

/* The dual field lies in the unit ball, so 16 bits a component are plenty. */
#define SC_DUAL_ONE 32767.0f

/* The horizontal component in the low half, and the vertical one in the high half. */
typedef int32_t ScDual;

typedef struct
{
  int width, height;
  ScPlanes input, from, to;
  const ScDual *from_dual; /* a plane for each opponent channel */
  ScDual *to_dual;
  /* For each opponent channel, the weights in the image's step of... */
  float by_divergence[3]; /* ...the dual field's divergence, */
  float by_residual[3];   /* ...and the distance to the input. */
  float extrapolation;
  float dual_step[3];
} ScTvJob;

typedef struct
{
  void (*step) (ScDevice *device, const ScTvJob *job);
} ScTvOps;

extern const ScTvOps sc_tv_ops_cpu;
extern const ScTvOps sc_tv_ops_cuda;

SC_INLINE int
sc_dual_x (ScDual dual)
{
  return (int16_t) dual;
}

SC_INLINE int
sc_dual_y (ScDual dual)
{
  return dual >> 16;
}

/* Gives the pixel's next colour, and its extrapolation in opponent colour. */
SC_INLINE void
sc_tv_primal (const ScTvJob *job, int channels, ptrdiff_t pixel, int has_left, int has_above,
              float next[3], float ahead[3])
{
  float change[3] = { 0.0f, 0.0f, 0.0f };

  SC_UNROLL
  for (int c = 0; c < channels; c++)
    {
      next[c] = job->from.plane[c][pixel];
      change[c] = job->input.plane[c][pixel] - next[c];
    }
  sc_to_opponent (change, channels);
  SC_UNROLL
  for (int c = 0; c < channels; c++)
    {
      const ScDual *dual = job->from_dual + (ptrdiff_t) c * job->width * job->height + pixel;
      int divergence = sc_dual_x (dual[0]) + sc_dual_y (dual[0])
                       - has_left * sc_dual_x (dual[-has_left])
                       - has_above * sc_dual_y (dual[(ptrdiff_t) -has_above * job->width]);
      change[c] =
          sc_fma (job->by_divergence[c], (float) divergence, job->by_residual[c] * change[c]);
    }
  sc_from_opponent (change, channels);
  SC_UNROLL
  for (int c = 0; c < channels; c++)
    {
      next[c] += change[c];
      ahead[c] = sc_fma (job->extrapolation, change[c], next[c]);
    }
  sc_to_opponent (ahead, channels);
}

/* Takes the extrapolated image at the pixel, to its right and below it; at a border, the pixel's.
 */
SC_INLINE void
sc_tv_dual (const ScTvJob *job, int channels, ptrdiff_t pixel, const float here[3],
            const float right[3], const float below[3])
{
  ptrdiff_t plane = (ptrdiff_t) job->width * job->height;
  float across[3], down[3], length2 = 0.0f;

  SC_UNROLL
  for (int c = 0; c < channels; c++)
    {
      ScDual dual = job->from_dual[c * plane + pixel];
      across[c] = sc_fma (job->dual_step[c], right[c] - here[c], (float) sc_dual_x (dual));
      down[c] = sc_fma (job->dual_step[c], below[c] - here[c], (float) sc_dual_y (dual));
      length2 = sc_fma (across[c], across[c], sc_fma (down[c], down[c], length2));
    }

  float shrink = SC_DUAL_ONE * sc_inverse_sqrt (sc_maxf (length2, SC_DUAL_ONE * SC_DUAL_ONE));
  SC_UNROLL
  for (int c = 0; c < channels; c++)
    job->to_dual[c * plane + pixel] =
        (sc_round (across[c] * shrink) & 0xffff) + sc_round (down[c] * shrink) * 0x10000;
}

G_END_DECLS
