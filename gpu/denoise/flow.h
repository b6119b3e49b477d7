/* The two explicit flows, which treat each plane on its own. docs/methods.md has the equations. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/core/portable-math.h"

G_BEGIN_DECLS

/* On the GPU. */
#define SC_DIFFUSION_STEPS_A_PASS 8
#define SC_TV_FLOW_STEPS_A_PASS 4

enum
{
  SC_FLOW_LAMBDA,
  SC_FLOW_TIMESTEP,
  SC_FLOW_STEPS,
};

typedef enum
{
  SC_FLOW_DIFFUSION,
  SC_FLOW_TV,
} ScFlowKind;

typedef struct
{
  int width, height, channels;
  ScFlowKind kind;
  float lambda, timestep;
  const float *input; /* f; each of the three holds all planes */
  const float *from;
  float *to;
} ScFlowJob;

typedef struct
{
  /* Takes from 1 to `steps` steps in one pass over the image, and returns how many. */
  int (*advance) (ScDevice *device, const ScFlowJob *job, int steps);
} ScFlowOps;

extern const ScFlowOps sc_flow_ops_cpu;
extern const ScFlowOps sc_flow_ops_cuda;

/* One Euler step at the middle of three rows of three. Mirroring the neighbourhood changes no bit
 * of the result, so a mirrored border stays one when it is stepped along with the image. */
SC_INLINE float
sc_flow_step (ScFlowKind kind, const float up[3], const float mid[3], const float down[3],
              float input, float lambda, float timestep)
{
  float u = mid[1], across = mid[0] + mid[2], along = up[1] + down[1];

  if (kind == SC_FLOW_DIFFUSION)
    return sc_fma (timestep, sc_fma (lambda, sc_fma (-4.0f, u, across + along), input - u), u);

  /* Twice the first derivatives, and four times the mixed one. */
  float dx = mid[2] - mid[0], dy = down[1] - up[1], dxy = (up[0] + down[2]) - (up[2] + down[0]);
  float dx2 = dx * dx, dy2 = dy * dy;
  float bend = sc_fma (sc_fma (-2.0f, u, across), dy2,
                       sc_fma (sc_fma (-2.0f, u, along), dx2, -0.5f * (dx * dy) * dxy));
  float inverse = sc_inverse_sqrt (dx2 + dy2 + 0.04f);

  return sc_fma (timestep, sc_fma (bend * inverse, 2.0f * inverse * inverse, lambda * (input - u)),
                 u);
}

G_END_DECLS
