#include "gpu/maxflow/maxflow.h"

#include "gpu/core/buffer.h"
#include "gpu/core/cpu.h"

#define FEWEST_PIXELS_TO_REDUCE 8192
#define MOST_HALVINGS 16

/* From the largest coarse grid down, where they cost ever less. */
static const int spreading_sweeps[] = { 1, 4, 8 };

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

static gboolean
is_worth_reducing (const ScMaxflowJob *job)
{
  return job->width * job->height >= FEWEST_PIXELS_TO_REDUCE;
}

static void
spread_flow (ScDevice *device, const ScMaxflowJob *job, gsize level)
{
  int sweeps = spreading_sweeps[MIN (level, G_N_ELEMENTS (spreading_sweeps) - 1)];

  for (int half = 0; half < 2 * sweeps; half++)
    device->backend->maxflow->spread_flow (
        device, &(ScSpreadFlowJob){ sc_div_up (job->width, 2), job->height, *job, half % 2 });
}

static void *
new_grid (ScDevice *device, const ScMaxflowJob *job, ScElement element, GPtrArray *buffers)
{
  ScBuffer *grid = sc_buffer_new (device, job->width, job->height, 1, element);

  g_ptr_array_add (buffers, grid);
  return grid->data;
}

static ScMaxflowJob
reduce (ScDevice *device, const ScMaxflowJob *fine, GPtrArray *buffers)
{
  ScMaxflowJob coarse = { sc_div_up (fine->width, 2), sc_div_up (fine->height, 2),
                          .mostly_object = fine->mostly_object };
  int32_t *terminal = new_grid (device, &coarse, SC_ELEMENT (int32_t), buffers);
  ScEdges *capacity = new_grid (device, &coarse, SC_ELEMENT (ScEdges), buffers);

  device->backend->maxflow->reduce_graph (
      device, &(ScReduceGraphJob){ coarse.width, coarse.height, *fine, terminal, capacity });
  coarse.terminal = terminal;
  coarse.capacity = capacity;
  coarse.flow = new_grid (device, &coarse, SC_ELEMENT (ScEdges), buffers);
  coarse.mask = new_grid (device, &coarse, SC_ELEMENT (uint8_t), buffers);
  return coarse;
}

/* Replaces the flow with that of ever coarser grids. One that stalls is still a good start. */
static gboolean
start_from_coarse (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch)
{
  const ScMaxflowOps *ops = device->backend->maxflow;
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_buffer_unref);
  ScMaxflowJob levels[MOST_HALVINGS + 1] = { *job };
  int level = 0;

  for (; is_worth_reducing (&levels[level]); level++)
    levels[level + 1] = reduce (device, &levels[level], buffers);
  sc_device_fill (device, levels[level].flow, 0,
                  sizeof (ScEdges) * levels[level].width * levels[level].height);
  for (; level > 0; level--)
    {
      const ScMaxflowJob *coarse = &levels[level];
      double done = 1.0 / (1 << 2 * (level - 1));
      ScWatchPart part;
      int64_t value = 0;

      if (ops->solve (device, coarse, sc_watch_part (&part, watch, done / 4, done), &value)
          == SC_SOLVE_STOPPED)
        return FALSE;
      spread_flow (device, coarse, level - 1);
      ops->enlarge_flow (device, &(ScEnlargeFlowJob){ coarse->width, coarse->height, coarse->flow,
                                                      levels[level - 1] });
    }
  return TRUE;
}

gboolean
sc_maxflow_solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  const ScMaxflowOps *ops = device->backend->maxflow;
  ScMaxflowJob trial = *job;
  ScWatchPart part;

  trial.is_trial = is_worth_reducing (job);

  ScSolveStatus status =
      ops->solve (device, &trial, sc_watch_part (&part, watch, 0, TRIAL_SHARE), value);

  if (status == SC_SOLVE_STALLED && trial.is_trial)
    status =
        start_from_coarse (device, job, sc_watch_part (&part, watch, TRIAL_SHARE, COARSE_SHARE))
            ? ops->solve (device, job, sc_watch_part (&part, watch, COARSE_SHARE, 1), value)
            : SC_SOLVE_STOPPED;
  return status == SC_SOLVE_STALLED ? finish_on_cpu (device, job, watch, value)
                                    : status == SC_SOLVE_DONE;
}
