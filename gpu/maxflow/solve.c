#include "gpu/maxflow/solve.h"

#include "gpu/core/buffer.h"
#include "gpu/core/cpu.h"
#include "gpu/maxflow/pyramid.h"

/* Of a solve's time, for the watch. */
#define TRIAL_SHARE 0.1
#define COARSE_SHARE 0.3

static ScBuffer *
fetch_grid (ScDevice *host, ScDevice *device, const ScMaxflowJob *job, const void *grid,
            ScElement element)
{
  ScBuffer *copy = sc_buffer_new (host, job->width, job->height, 1, element);

  sc_cpu_touch_pages (host, copy->data, copy->size);
  if (!sc_device_failed (host))
    sc_device_download (device, copy->data, grid, copy->size);
  return copy;
}

static gboolean
finish_on_cpu (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  g_autoptr (ScDevice) host = device->backend->open_host ();
  g_autoptr (ScBuffer) terminal =
      fetch_grid (host, device, job, job->terminal, SC_ELEMENT (int32_t));
  g_autoptr (ScBuffer) capacity =
      fetch_grid (host, device, job, job->capacity, SC_ELEMENT (ScEdges));
  g_autoptr (ScBuffer) flow = fetch_grid (host, device, job, job->flow, SC_ELEMENT (ScEdges));
  g_autoptr (ScBuffer) mask =
      sc_buffer_new (host, job->width, job->height, 1, SC_ELEMENT (uint8_t));
  g_autoptr (GError) error = NULL;

  ScMaxflowJob host_job = { job->width,     job->height, terminal->data,
                            capacity->data, flow->data,  mask->data };
  gboolean done = host->backend->maxflow->solve (host, &host_job, watch, value) == SC_SOLVE_DONE;
  if (!sc_device_finish (host, &error))
    sc_device_fail (device, error->code, "%s", error->message);

  sc_device_upload (device, job->flow, flow->data, flow->size);
  if (done)
    sc_device_upload (device, job->mask, mask->data, mask->size);
  return done && !sc_device_failed (device);
}

gboolean
sc_maxflow_solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  const ScMaxflowOps *ops = device->backend->maxflow;
  ScMaxflowJob trial = *job, restart = *job;
  ScWatchPart part;

  trial.is_trial = sc_pyramid_is_worthwhile (job);
  restart.flow_fits = TRUE;

  ScSolveStatus status =
      ops->solve (device, &trial, sc_watch_part (&part, watch, 0, TRIAL_SHARE), value);

  if (status == SC_SOLVE_STALLED && trial.is_trial)
    status =
        sc_pyramid_start (device, job, sc_watch_part (&part, watch, TRIAL_SHARE, COARSE_SHARE))
            ? ops->solve (device, &restart, sc_watch_part (&part, watch, COARSE_SHARE, 1), value)
            : SC_SOLVE_STOPPED;
  return status == SC_SOLVE_STALLED ? finish_on_cpu (device, job, watch, value)
                                    : status == SC_SOLVE_DONE;
}
