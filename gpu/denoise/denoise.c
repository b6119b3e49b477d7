#include "gpu/denoise/denoise.h"

#include "gpu/core/pacer.h"
#include "gpu/denoise/flow.h"
#include "gpu/denoise/tv.h"

/* A multiple of the steps that a GPU pass takes. */
#define GPU_FLOW_SLICE_STEPS 8

/* A shorter run of tv is quick to repeat, so it does not keep its dual field to go on from. */
#define RESUMABLE_TV_STEPS 64

struct ScDenoiser
{
  guint image_serial;
  ScBuffer *input;
  ScDenoiseSettings settings;

  int steps_done;
  ScBuffer *current;
  ScBuffer *dual;     /* tv */
  double primal_step; /* tv */
};

/* Each takes from 1 to `steps` steps and returns how many, or 0 if it was cancelled. */
typedef int (*StepFunc) (ScDenoiser *denoiser, int steps, const ScWatch *watch);

static int
step_flow (ScDenoiser *denoiser, int steps, const ScWatch *watch G_GNUC_UNUSED)
{
  const ScDenoiseSettings *settings = &denoiser->settings;
  const ScBuffer *input = denoiser->input;
  ScBuffer *next = sc_buffer_new_like (input);
  ScFlowJob job = {
    .width = input->width,
    .height = input->height,
    .channels = input->channels,
    .kind = settings->method == SC_DENOISE_DIFFUSION ? SC_FLOW_DIFFUSION : SC_FLOW_TV,
    .lambda = settings->lambda,
    .timestep = settings->timestep,
    .input = input->data,
    .from = denoiser->current->data,
    .to = next->data,
  };
  int taken = input->device->backend->flow->advance (input->device, &job, steps);

  sc_buffer_take (&denoiser->current, next);
  return taken;
}

static void
set_tv_steps (ScTvJob *job, const ScDenoiseSettings *settings, double *primal_step)
{
  double tau = *primal_step, weight = job->input.channels == 3 ? settings->chroma_weight : 1;
  double convexity = settings->lambda / MAX (1, weight * weight);

  job->extrapolation = (float) (1 / sqrt (1 + 2 * convexity * tau));
  *primal_step = tau * job->extrapolation;
  for (int c = 0; c < 3; c++)
    {
      double stretch = c == 0 ? 1 : weight, pull = tau * settings->lambda / (stretch * stretch);
      job->by_divergence[c] = (float) (tau / (stretch * (1 + pull) * SC_DUAL_ONE));
      job->by_residual[c] = (float) (pull / (1 + pull));
      job->dual_step[c] = (float) (stretch * SC_DUAL_ONE / (8 * *primal_step));
    }
}

static int
step_tv (ScDenoiser *denoiser, int steps G_GNUC_UNUSED, const ScWatch *watch G_GNUC_UNUSED)
{
  const ScBuffer *input = denoiser->input;
  ScDevice *device = input->device;

  if (denoiser->steps_done == 0)
    {
      denoiser->dual = sc_buffer_new_zeroed (device, input->width, input->height, input->channels,
                                             SC_ELEMENT (ScDual));
      denoiser->primal_step = denoiser->settings.timestep;
    }

  ScBuffer *next = sc_buffer_new_like (input), *next_dual = sc_buffer_new_like (denoiser->dual);
  ScTvJob job = {
    .width = input->width,
    .height = input->height,
    .input = sc_planes_of (input),
    .from = sc_planes_of (denoiser->current),
    .to = sc_planes_of (next),
    .from_dual = denoiser->dual->data,
    .to_dual = next_dual->data,
  };
  set_tv_steps (&job, &denoiser->settings, &denoiser->primal_step);
  device->backend->tv->step (device, &job);
  sc_buffer_take (&denoiser->current, next);
  sc_buffer_take (&denoiser->dual, next_dual);
  return 1;
}

static int
step_dct (ScDenoiser *denoiser, int steps G_GNUC_UNUSED, const ScWatch *watch)
{
  ScBuffer *result = sc_dct_denoise (denoiser->input, &denoiser->settings.noise, watch);

  if (result != NULL)
    sc_buffer_take (&denoiser->current, result);
  return result != NULL;
}

static const StepFunc methods[SC_N_DENOISE_METHODS] = {
  [SC_DENOISE_TV] = step_tv,
  [SC_DENOISE_DCT] = step_dct,
  [SC_DENOISE_DIFFUSION] = step_flow,
  [SC_DENOISE_TV_FLOW] = step_flow,
};

ScDenoiser *
sc_denoiser_new (void)
{
  return g_new0 (ScDenoiser, 1);
}

void
sc_denoiser_free (ScDenoiser *denoiser)
{
  sc_buffer_unref (denoiser->input);
  sc_buffer_unref (denoiser->current);
  sc_buffer_unref (denoiser->dual);
  g_free (denoiser);
}

static gboolean
is_on_the_way (const ScDenoiser *denoiser, const ScDenoiseSettings *to)
{
  const ScDenoiseSettings *from = &denoiser->settings;

  gboolean can_go_on =
      from->method != SC_DENOISE_TV || denoiser->dual != NULL || denoiser->steps_done == to->steps;

  return can_go_on && from->method == to->method && denoiser->steps_done <= to->steps
         && from->lambda == to->lambda && from->timestep == to->timestep
         && from->chroma_weight == to->chroma_weight && from->noise.sigma == to->noise.sigma
         && from->noise.coarseness == to->noise.coarseness;
}

void
sc_denoiser_prepare (ScDenoiser *denoiser, ScBuffer *image, ScBuffer *alpha,
                     const ScDenoiseSettings *settings)
{
  gboolean same_image = denoiser->image_serial == image->serial;

  if (!same_image)
    sc_buffer_take (&denoiser->input,
                    alpha != NULL ? sc_pixels_fill_hidden (image, alpha) : sc_buffer_ref (image));
  if (!same_image || !is_on_the_way (denoiser, settings))
    {
      denoiser->steps_done = 0;
      sc_buffer_take (&denoiser->current, sc_buffer_ref (denoiser->input));
      sc_buffer_take (&denoiser->dual, NULL);
    }
  denoiser->image_serial = image->serial;
  denoiser->settings = *settings;
}

gboolean
sc_denoiser_advance (ScDenoiser *denoiser, const ScWatch *watch, gint64 pause_at)
{
  ScDevice *device = denoiser->input->device;
  StepFunc step = methods[denoiser->settings.method];
  int steps = denoiser->settings.steps;
  ScPacer pacer = { device, watch,
                    step == step_flow && !sc_device_is_cpu (device) ? GPU_FLOW_SLICE_STEPS : 1 };

  while (!sc_denoiser_is_done (denoiser))
    {
      int until = denoiser->steps_done + sc_pacer_begin (&pacer, steps - denoiser->steps_done);
      while (denoiser->steps_done < until)
        {
          int taken = step (denoiser, until - denoiser->steps_done, watch);
          if (taken == 0)
            return FALSE;
          denoiser->steps_done += taken;
        }
      if (!sc_pacer_end (&pacer, (double) until / steps))
        return FALSE;
      if (until == steps && steps < RESUMABLE_TV_STEPS)
        sc_buffer_take (&denoiser->dual, NULL);
      if (g_get_monotonic_time () >= pause_at)
        break;
    }
  return TRUE;
}

gboolean
sc_denoiser_is_done (const ScDenoiser *denoiser)
{
  return denoiser->steps_done == denoiser->settings.steps;
}

ScBuffer *
sc_denoiser_get_image (const ScDenoiser *denoiser)
{
  return denoiser->current;
}

double
sc_denoise_timestep_bound (ScDenoiseMethod method, double lambda)
{
  return method == SC_DENOISE_DIFFUSION ? 2 / (1 + 8 * lambda)
         : method == SC_DENOISE_TV_FLOW ? 2 / (lambda + 15.4)
                                        : INFINITY;
}
