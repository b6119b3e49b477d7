#include "config.h"

#include "app/chain/runner.h"

#include <glib/gi18n-lib.h>

struct ScRunner
{
  ScRunnerOptions options;
  ScEmbedder *embedder;

  GMutex lock;
  GCond turn_over;
  guint tickets, serving; /* turns come in order, so that a busy brush cannot starve an export */
  GThread *gpu_starter;
  gboolean gpu_has_started; /* or has turned out to be missing */
  ScDevice *device;         /* NULL if the next turn has to open one */
  gboolean is_last_resort;  /* the chosen device has failed */
  gint64 pixels;            /* of the last image */
  gint64 outgrown_at;       /* the pixels for which the GPU's memory ran out, or 0 */
  char *fallback;
  guint failures;

  /* These belong to the thread whose turn it is. */
  ScDevice *pipeline_device;
  ScPipeline *pipeline;
};

static void
notify (const ScRunner *runner, ScRunnerEvent event, const char *reason)
{
  if (runner->options.notify != NULL)
    runner->options.notify (event, reason, runner->options.data);
}

static void
on_encoded (gpointer runner)
{
  notify (runner, SC_RUNNER_ENCODED, NULL);
}

static gboolean
awaits_gpu (const ScRunner *runner)
{
  return runner->options.stand_in && runner->options.choice == SC_DEVICE_AUTO
         && !runner->gpu_has_started;
}

/* A sleeping GPU can take seconds to start. */
static gpointer
start_gpu (gpointer data)
{
  ScRunner *runner = data;

  sc_device_unref (sc_device_open (SC_DEVICE_AUTO, NULL));
  g_mutex_lock (&runner->lock);
  gboolean was_awaited = awaits_gpu (runner);
  runner->gpu_has_started = TRUE;
  if (was_awaited)
    g_clear_pointer (&runner->device, sc_device_unref);
  g_mutex_unlock (&runner->lock);
  if (was_awaited)
    notify (runner, SC_RUNNER_NEW_DEVICE, NULL);
  return NULL;
}

/* With the lock held. */
static void
return_to_choice (ScRunner *runner)
{
  g_clear_pointer (&runner->device, sc_device_unref);
  g_clear_pointer (&runner->fallback, g_free);
  runner->is_last_resort = FALSE;
  runner->outgrown_at = 0;
  if (runner->options.choice != SC_DEVICE_CPU && runner->gpu_starter == NULL)
    runner->gpu_starter = g_thread_new ("sc-gpu-start", start_gpu, runner);
}

ScRunner *
sc_runner_new (const ScRunnerOptions *options)
{
  ScRunner *runner = g_new0 (ScRunner, 1);

  g_mutex_init (&runner->lock);
  g_cond_init (&runner->turn_over);
  runner->options = *options;
  runner->embedder = sc_embedder_new (on_encoded, runner);
  g_mutex_lock (&runner->lock);
  return_to_choice (runner);
  g_mutex_unlock (&runner->lock);
  return runner;
}

static void
close_pipeline (ScRunner *runner)
{
  g_clear_pointer (&runner->pipeline, sc_pipeline_free);
  runner->pipeline_device = NULL;
}

void
sc_runner_free (ScRunner *runner)
{
  g_clear_pointer (&runner->gpu_starter, g_thread_join);
  close_pipeline (runner);
  sc_embedder_free (runner->embedder);
  g_clear_pointer (&runner->device, sc_device_unref);
  g_free (runner->fallback);
  g_cond_clear (&runner->turn_over);
  g_mutex_clear (&runner->lock);
  g_free (runner);
}

ScEmbedder *
sc_runner_get_embedder (ScRunner *runner)
{
  return runner->embedder;
}

void
sc_runner_choose_device (ScRunner *runner, ScDeviceChoice choice)
{
  g_mutex_lock (&runner->lock);
  runner->options.choice = choice;
  return_to_choice (runner);
  g_mutex_unlock (&runner->lock);
  notify (runner, SC_RUNNER_NEW_DEVICE, NULL);
}

gboolean
sc_runner_recover (ScRunner *runner, const ScDevice *device, const GError *reason)
{
  if (reason->domain != SC_DEVICE_ERROR)
    return FALSE;

  g_mutex_lock (&runner->lock);
  /* A failure is often met twice, by the worker and by the view. */
  gboolean is_news = device == runner->device;
  gboolean may_do_better = !runner->options.strict && !(is_news && runner->is_last_resort);
  gboolean falls_back = is_news && may_do_better && !sc_device_is_cpu (device);

  if (falls_back)
    {
      g_free (runner->fallback);
      runner->fallback = g_strdup (reason->message);
      runner->outgrown_at = reason->code == SC_DEVICE_ERROR_NO_MEMORY ? runner->pixels : 0;
    }
  /* A failed device stays failed, so even the CPU is opened anew. */
  if (is_news)
    {
      g_clear_pointer (&runner->device, sc_device_unref);
      runner->is_last_resort = !runner->options.strict;
      runner->failures++;
      g_debug ("failure count=%u", runner->failures);
    }
  g_mutex_unlock (&runner->lock);

  if (falls_back)
    notify (runner, SC_RUNNER_FELL_BACK, reason->message);
  return may_do_better;
}

/* What to open, with the lock held. */
static ScDeviceChoice
next_choice (const ScRunner *runner)
{
  ScDeviceChoice choice = runner->options.choice;

  if (runner->is_last_resort || awaits_gpu (runner))
    return SC_DEVICE_CPU;
  return choice == SC_DEVICE_CUDA && !runner->options.strict ? SC_DEVICE_AUTO : choice;
}

/* Called and returns with the lock held, in a turn. */
static gboolean
open_device (ScRunner *runner, GError **error)
{
  while (runner->device == NULL)
    {
      ScDeviceChoice choice = next_choice (runner);
      g_autoptr (GError) why_not = NULL;

      g_mutex_unlock (&runner->lock);
      close_pipeline (runner);
      g_autoptr (ScDevice) device = sc_device_open (choice, &why_not);
      g_mutex_lock (&runner->lock);

      if (device == NULL)
        {
          g_propagate_error (error, g_steal_pointer (&why_not));
          return FALSE;
        }
      if (choice != next_choice (runner))
        continue;
      if (runner->failures == 0)
        sc_device_inject_fault_from_environment (device);
      if (!runner->is_last_resort)
        {
          g_free (runner->fallback);
          runner->fallback = g_strdup (awaits_gpu (runner) ? _ ("The GPU is starting")
                                       : why_not != NULL   ? why_not->message
                                                           : NULL);
        }
      runner->pipeline = sc_pipeline_new (device, runner->embedder);
      runner->device = runner->pipeline_device = g_steal_pointer (&device);
    }
  return TRUE;
}

/* The turn is taken even if this fails. `image` may be NULL. */
static gboolean
take_turn (ScRunner *runner, const ScImage *image, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runner->lock);

  for (guint ticket = runner->tickets++; runner->serving != ticket;)
    g_cond_wait (&runner->turn_over, &runner->lock);
  if (image != NULL)
    runner->pixels = (gint64) image->width * image->height;
  /* This image may be small enough for the GPU. */
  if (runner->pixels < runner->outgrown_at)
    return_to_choice (runner);
  return open_device (runner, error);
}

static void
end_turn (ScRunner *runner)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runner->lock);

  runner->serving++;
  g_cond_broadcast (&runner->turn_over);
}

void
sc_runner_open_device (ScRunner *runner)
{
  take_turn (runner, NULL, NULL);
  end_turn (runner);
}

void
sc_runner_release_memory (ScRunner *runner)
{
  take_turn (runner, NULL, NULL);
  close_pipeline (runner);
  g_mutex_lock (&runner->lock);
  g_clear_pointer (&runner->device, sc_device_unref);
  g_mutex_unlock (&runner->lock);
  end_turn (runner);
}

static ScResult *
compute (ScRunner *runner, const ScRunnerJob *job, gboolean *may_do_better, GError **error)
{
  ScResult *result = NULL;

  *may_do_better = FALSE;
  if (take_turn (runner, job->document->image, error))
    {
      result =
          sc_pipeline_run (runner->pipeline, job->document, &job->target, job->audience, error);
      /* Within the turn, so that no other run meets the failed device. */
      *may_do_better =
          result == NULL && sc_runner_recover (runner, runner->pipeline_device, *error);
    }
  end_turn (runner);
  return result;
}

ScResult *
sc_runner_run (ScRunner *runner, const ScRunnerJob *job, GError **error)
{
  for (;;)
    {
      g_autoptr (GError) problem = NULL;
      gboolean may_do_better = FALSE;
      g_autoptr (ScResult) result = compute (runner, job, &may_do_better, &problem);

      /* The model was changed during the wait for its encoder, so the next run asks anew. */
      if (result != NULL && result->awaits_encoder && !sc_audience_is_watching (job->audience))
        continue;
      if (result != NULL && (job->use == NULL || job->use (result, job->data, &problem)))
        return g_steal_pointer (&result);
      if (result != NULL)
        may_do_better = sc_runner_recover (runner, sc_result_get_device (result), problem);
      if (!may_do_better)
        {
          g_propagate_error (error, g_steal_pointer (&problem));
          return NULL;
        }
    }
}

void
sc_runner_get_status (ScRunner *runner, ScRunnerStatus *status)
{
  sc_runner_status_clear (status);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&runner->lock);
  *status = (ScRunnerStatus){ runner->device != NULL ? g_strdup (runner->device->info.name) : NULL,
                              g_strdup (runner->fallback), runner->failures };
}

void
sc_runner_status_clear (ScRunnerStatus *status)
{
  g_clear_pointer (&status->device_name, g_free);
  g_clear_pointer (&status->fallback, g_free);
}
