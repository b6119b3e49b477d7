#include "config.h"

#include "app/cli/engine.h"

#include <glib/gi18n.h>

#include "app/chain/pipeline.h"
#include "app/cli/report.h"

struct ScEngine
{
  ScDeviceChoice choice;
  GThread *opener;
  GMutex lock;
  ScDevice *device; /* NULL if it must be opened again */
  ScPipeline *pipeline;
};

static gpointer
open_first_device (gpointer data)
{
  ScEngine *engine = data;

  engine->device = sc_device_open (engine->choice, NULL);
  if (engine->device != NULL)
    sc_device_inject_fault_from_environment (engine->device);
  return NULL;
}

ScEngine *
sc_engine_new (ScDeviceChoice choice)
{
  ScEngine *engine = g_new0 (ScEngine, 1);

  engine->choice = choice;
  g_mutex_init (&engine->lock);
  engine->opener = g_thread_new ("open-device", open_first_device, engine);
  return engine;
}

static void
close_device (ScEngine *engine)
{
  g_clear_pointer (&engine->pipeline, sc_pipeline_free);
  g_clear_pointer (&engine->device, sc_device_unref);
}

void
sc_engine_free (ScEngine *engine)
{
  if (engine->opener != NULL)
    g_thread_join (engine->opener);
  close_device (engine);
  g_mutex_clear (&engine->lock);
  g_free (engine);
}

static ScResult *
run_on (ScEngine *engine, ScDeviceChoice choice, ScDocument *document, GError **error)
{
  if (engine->device == NULL)
    engine->device = sc_device_open (choice, choice == SC_DEVICE_CUDA ? error : NULL);
  if (engine->device == NULL)
    return NULL;
  if (engine->pipeline == NULL)
    engine->pipeline = sc_pipeline_new (engine->device);

  ScResult *result = sc_pipeline_run (engine->pipeline, document, NULL, error);

  if (sc_device_failed (engine->device))
    close_device (engine);
  return result;
}

static void
report_fallback (const GError *reason)
{
  sc_print_message (_ ("The CPU takes over: %s"), reason->message);
}

ScResult *
sc_engine_run (ScEngine *engine, ScDocument *document, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&engine->lock);
  g_autoptr (GError) problem = NULL;

  if (engine->opener != NULL)
    g_thread_join (g_steal_pointer (&engine->opener));

  ScResult *result = run_on (engine, engine->choice, document, &problem);

  if (problem == NULL)
    return result;
  if (problem->domain != SC_DEVICE_ERROR || engine->choice != SC_DEVICE_AUTO)
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return NULL;
    }
  report_fallback (problem);
  result = run_on (engine, SC_DEVICE_CPU, document, error);

  /* The next image may be small enough for the GPU. */
  if (problem->code == SC_DEVICE_ERROR_NO_MEMORY)
    close_device (engine);
  return result;
}

gboolean
sc_engine_abandon_gpu (ScEngine *engine, const ScResult *result, const GError *reason)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&engine->lock);

  if (reason->domain != SC_DEVICE_ERROR || engine->choice == SC_DEVICE_CUDA
      || sc_device_is_cpu (sc_result_get_device (result)))
    return FALSE;
  report_fallback (reason);
  engine->choice = SC_DEVICE_CPU;
  close_device (engine);
  return TRUE;
}
