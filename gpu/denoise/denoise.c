#include "gpu/denoise/denoise.h"

#include "gpu/core/pacer.h"

/* A shorter run is quick to repeat, so it does not keep its method's state to go on from. */
#define RESUMABLE_STEPS 64

struct ScDenoiser
{
  ScDenoiseSettings settings;
  ScDenoiseRun run;
  int steps_done;
};

static int
count_steps (const ScDenoiseSettings *settings)
{
  int param = sc_denoise_find_role (settings->method, SC_ROLE_STEPS);

  return param >= 0 ? (int) settings->value[param] : 1;
}

static void
drop_state (ScDenoiser *denoiser)
{
  if (denoiser->run.state != NULL)
    sc_denoise_spec (denoiser->settings.method)
        ->free_state (g_steal_pointer (&denoiser->run.state));
}

static void
drop_cache (ScDenoiser *denoiser)
{
  if (denoiser->run.cache != NULL)
    sc_denoise_spec (denoiser->settings.method)
        ->free_cache (g_steal_pointer (&denoiser->run.cache));
}

ScDenoiser *
sc_denoiser_new (void)
{
  ScDenoiser *denoiser = g_new0 (ScDenoiser, 1);

  denoiser->run.value = denoiser->settings.value;
  denoiser->run.noise = &denoiser->settings.noise;
  return denoiser;
}

void
sc_denoiser_free (ScDenoiser *denoiser)
{
  drop_state (denoiser);
  drop_cache (denoiser);
  sc_buffer_unref (denoiser->run.input);
  sc_buffer_unref (denoiser->run.current);
  g_free (denoiser);
}

static gboolean
differ_only_in_steps (const ScDenoiseSettings *one, const ScDenoiseSettings *other)
{
  const ScDenoiseParam *params = sc_denoise_spec (one->method)->params;

  for (int i = 0; i < sc_denoise_count_params (one->method); i++)
    if (params[i].role != SC_ROLE_STEPS && one->value[i] != other->value[i])
      return FALSE;
  return one->method == other->method && sc_noise_equal (&one->noise, &other->noise);
}

static gboolean
is_on_the_way (const ScDenoiser *denoiser, const ScDenoiseSettings *to)
{
  gboolean can_go_on =
      sc_denoise_spec (to->method)->free_state == NULL || denoiser->run.state != NULL;
  int steps_left = count_steps (to) - denoiser->steps_done;

  return differ_only_in_steps (&denoiser->settings, to)
         && (steps_left == 0 || (steps_left > 0 && can_go_on));
}

void
sc_denoiser_prepare (ScDenoiser *denoiser, ScBuffer *image, const ScDenoiseSettings *settings)
{
  g_return_if_fail (sc_buffer_holds (image, SC_ELEMENT (float)));

  ScDenoiseRun *run = &denoiser->run;
  gboolean same_image = run->input == image;

  sc_buffer_take (&run->input, sc_buffer_ref (image));
  if (!same_image || settings->method != denoiser->settings.method)
    drop_cache (denoiser);
  if (!same_image || !is_on_the_way (denoiser, settings))
    {
      denoiser->steps_done = 0;
      sc_buffer_take (&run->current, sc_buffer_ref (run->input));
      drop_state (denoiser);
    }
  denoiser->settings = *settings;
  run->kernels = sc_kernels_for (&sc_denoise_spec (settings->method)->kernels, image->device);
}

gboolean
sc_denoiser_advance (ScDenoiser *denoiser, const ScWatch *watch, gint64 pause_at)
{
  const ScDenoiseSpec *spec = sc_denoise_spec (denoiser->settings.method);
  ScDevice *device = denoiser->run.input->device;
  int steps = count_steps (&denoiser->settings);
  ScPacer pacer = { device, watch, sc_device_is_cpu (device) ? 1 : MAX (spec->gpu_slice_steps, 1) };

  while (!sc_denoiser_is_done (denoiser))
    {
      int until = denoiser->steps_done + sc_pacer_begin (&pacer, steps - denoiser->steps_done);
      while (denoiser->steps_done < until)
        {
          int taken = spec->step (&denoiser->run, until - denoiser->steps_done, watch);
          if (taken == 0)
            return FALSE;
          denoiser->steps_done += taken;
        }
      if (!sc_pacer_end (&pacer, (double) until / steps))
        return FALSE;
      if (until == steps && steps < RESUMABLE_STEPS)
        drop_state (denoiser);
      if (g_get_monotonic_time () >= pause_at)
        break;
    }
  return TRUE;
}

gboolean
sc_denoiser_is_done (const ScDenoiser *denoiser)
{
  return denoiser->steps_done == count_steps (&denoiser->settings);
}

ScBuffer *
sc_denoiser_get_image (const ScDenoiser *denoiser)
{
  return denoiser->run.current;
}
