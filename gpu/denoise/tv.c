#include "config.h"

#include "gpu/denoise/tv.h"

#include <glib/gi18n-lib.h>

#include "gpu/denoise/method.h"

typedef struct
{
  ScBuffer *dual;
  double primal_step;
} State;

static State *
new_state (const ScDenoiseRun *run)
{
  const ScBuffer *input = run->input;
  State *state = g_new (State, 1);

  state->dual = sc_buffer_new_zeroed (input->device, input->width, input->height, input->channels,
                                      SC_ELEMENT (ScDual));
  state->primal_step = (float) run->value[SC_TV_TIMESTEP];
  return state;
}

static void
free_state (gpointer state)
{
  sc_buffer_unref (((State *) state)->dual);
  g_free (state);
}

/* Sets the job's weights, and returns the next primal step. */
static double
weigh (ScTvJob *job, const double *value, double tau)
{
  double lambda = (float) value[SC_TV_LAMBDA];
  double weight = job->input.channels == 3 ? (float) value[SC_TV_CHROMA] : 1;
  double convexity = lambda / MAX (1, weight * weight);

  job->extrapolation = (float) (1 / sqrt (1 + 2 * convexity * tau));

  double next_tau = tau * job->extrapolation;

  for (int c = 0; c < 3; c++)
    {
      double stretch = c == 0 ? 1 : weight, pull = tau * lambda / (stretch * stretch);
      job->by_divergence[c] = (float) (tau / (stretch * (1 + pull) * SC_DUAL_ONE));
      job->by_residual[c] = (float) (pull / (1 + pull));
      job->dual_step[c] = (float) (stretch * SC_DUAL_ONE / (8 * next_tau));
    }
  return next_tau;
}

static int
step (ScDenoiseRun *run, int steps G_GNUC_UNUSED, const ScWatch *watch G_GNUC_UNUSED)
{
  if (run->state == NULL)
    run->state = new_state (run);

  const ScTvOps *ops = run->kernels;
  const ScBuffer *input = run->input;
  State *state = run->state;
  ScBuffer *next = sc_buffer_new_like (input), *next_dual = sc_buffer_new_like (state->dual);
  ScTvJob job = {
    .width = input->width,
    .height = input->height,
    .input = sc_planes_of (input),
    .from = sc_planes_of (run->current),
    .to = sc_planes_of (next),
    .from_dual = state->dual->data,
    .to_dual = next_dual->data,
  };

  state->primal_step = weigh (&job, run->value, state->primal_step);
  ops->step (input->device, &job);
  sc_buffer_take (&run->current, next);
  sc_buffer_take (&state->dual, next_dual);
  return 1;
}

static double
choose (int param, const double *value, const ScNoise *noise)
{
  double sigma = sc_noise_nonzero_sigma (noise);

  switch (param)
    {
    case SC_TV_LAMBDA:
      return 1 / (0.72 * sigma);
    case SC_TV_TIMESTEP:
      return 1 / value[SC_TV_LAMBDA];
    case SC_TV_STEPS:
      return 30;
    default:
      /* A camera has smoothed its color noise already. */
      return 2 + 0.8 * MIN (noise->fine_sigma / sigma, 1);
    }
}

static void
halve (double *value, ScNoise *noise G_GNUC_UNUSED)
{
  value[SC_TV_LAMBDA] *= 2;
  value[SC_TV_TIMESTEP] /= 2;
}

const ScDenoiseSpec sc_tv_spec = {
  .name = "tv",
  .label = N_ ("Total Variation"),
  .params = {
    [SC_TV_LAMBDA] = {
      "lambda", N_ ("Lambda"),
      N_ ("How closely the result keeps to the image; diffusion smooths by it instead"),
      SC_ROLE_LAMBDA, .min = 1e-6, .max = 1e4, .slider_min = 0.005, .slider_max = 2,
      .smooths_less = TRUE,
    },
    [SC_TV_TIMESTEP] = { SC_TIMESTEP_PARAM, .slider_min = 0.05, .slider_max = 500 },
    [SC_TV_STEPS] = { SC_STEPS_PARAM, .slider_max = 500 },
    [SC_TV_CHROMA] = {
      "chroma", N_ ("Color Smoothing"), N_ ("How much more color is smoothed than brightness"),
      .min = 0.25, .max = 10, .advanced = TRUE,
    },
  },
  .choose = choose,
  .halve = halve,
  .kernels = { SC_KERNELS (sc_tv_ops_cpu, sc_tv_ops_cuda) },
  .step = step,
  .free_state = free_state,
};
