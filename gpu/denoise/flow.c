#include "config.h"

#include "gpu/denoise/flow.h"

#include <glib/gi18n-lib.h>

#include "gpu/denoise/method.h"

/* A multiple of the steps that a GPU pass takes. */
#define GPU_SLICE_STEPS 8

static int
step (ScFlowKind kind, ScDenoiseRun *run, int steps)
{
  const ScFlowOps *ops = run->kernels;
  const ScBuffer *input = run->input;
  ScBuffer *next = sc_buffer_new_like (input);
  ScFlowJob job = {
    .width = input->width,
    .height = input->height,
    .channels = input->channels,
    .kind = kind,
    .lambda = (float) run->value[SC_FLOW_LAMBDA],
    .timestep = (float) run->value[SC_FLOW_TIMESTEP],
    .input = input->data,
    .from = run->current->data,
    .to = next->data,
  };
  int taken = ops->advance (input->device, &job, steps);

  sc_buffer_take (&run->current, next);
  return taken;
}

static double
steady_timestep (double usual, double bound)
{
  return MIN (usual, 0.8 * bound);
}

static double
bound_diffusion (double lambda)
{
  return 2 / (1 + 8 * lambda);
}

static double
choose_diffusion (int param, const double *value, const ScNoise *noise)
{
  if (param == SC_FLOW_LAMBDA)
    return 2 * pow (sc_noise_nonzero_sigma (noise) / 25, 1.5);

  /* Steps follow the usual timestep, not the chosen one, or that slider would do nothing. */
  double timestep = steady_timestep (0.05, bound_diffusion (value[SC_FLOW_LAMBDA]));

  return param == SC_FLOW_TIMESTEP ? timestep : 0.3 / timestep;
}

static int
step_diffusion (ScDenoiseRun *run, int steps, const ScWatch *watch G_GNUC_UNUSED)
{
  return step (SC_FLOW_DIFFUSION, run, steps);
}

static void
halve_diffusion (double *value, ScNoise *noise G_GNUC_UNUSED)
{
  value[SC_FLOW_LAMBDA] /= 4;
}

const ScDenoiseSpec sc_diffusion_spec = {
  .name = "diffusion",
  .label = N_ ("Diffusion"),
  .params = {
    [SC_FLOW_LAMBDA] = { "lambda", N_ ("Lambda"), N_ ("Larger values smooth more"), SC_ROLE_LAMBDA,
                         .max = 1e4, .slider_min = 0.02, .slider_max = 100 },
    [SC_FLOW_TIMESTEP] = { SC_TIMESTEP_PARAM, .slider_min = 1e-4 },
    [SC_FLOW_STEPS] = { SC_STEPS_PARAM, .slider_max = 2000 },
  },
  .choose = choose_diffusion,
  .halve = halve_diffusion,
  .timestep_bound = bound_diffusion,
  .kernels = { SC_KERNELS (sc_flow_ops_cpu, sc_flow_ops_cuda) },
  .step = step_diffusion,
  .gpu_slice_steps = GPU_SLICE_STEPS,
};

static double
bound_tv_flow (double lambda)
{
  return 2 / (lambda + 15.4);
}

static double
choose_tv_flow (int param, const double *value, const ScNoise *noise)
{
  switch (param)
    {
    case SC_FLOW_LAMBDA:
      return 0.5 / sc_noise_nonzero_sigma (noise);
    case SC_FLOW_TIMESTEP:
      return steady_timestep (0.1, bound_tv_flow (value[SC_FLOW_LAMBDA]));
    default:
      return 18 * sc_noise_nonzero_sigma (noise);
    }
}

static int
step_tv_flow (ScDenoiseRun *run, int steps, const ScWatch *watch G_GNUC_UNUSED)
{
  return step (SC_FLOW_TV, run, steps);
}

static void
halve_tv_flow (double *value, ScNoise *noise G_GNUC_UNUSED)
{
  value[SC_FLOW_LAMBDA] *= 2;
  value[SC_FLOW_TIMESTEP] /= 2;
}

const ScDenoiseSpec sc_tv_flow_spec = {
  .name = "tv-flow",
  .label = N_ ("TV Flow"),
  .params = {
    [SC_FLOW_LAMBDA] = { "lambda", N_ ("Lambda"), N_ ("Smaller values smooth more"), SC_ROLE_LAMBDA,
                         .max = 1e4, .slider_min = 0.001, .slider_max = 2, .smooths_less = TRUE },
    [SC_FLOW_TIMESTEP] = { SC_TIMESTEP_PARAM, .slider_min = 1e-3 },
    [SC_FLOW_STEPS] = { SC_STEPS_PARAM, .slider_max = 5000 },
  },
  .choose = choose_tv_flow,
  .halve = halve_tv_flow,
  .timestep_bound = bound_tv_flow,
  .kernels = { SC_KERNELS (sc_flow_ops_cpu, sc_flow_ops_cuda) },
  .step = step_tv_flow,
  .gpu_slice_steps = GPU_SLICE_STEPS,
};
