#include "gpu/maxflow/pyramid.h"

#include "gpu/core/buffer.h"

#define FEWEST_PIXELS_TO_REDUCE 8192
#define MOST_HALVINGS 16

gboolean
sc_pyramid_is_worthwhile (const ScMaxflowJob *job)
{
  return job->width * job->height >= FEWEST_PIXELS_TO_REDUCE;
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
                          .mostly_object = fine->mostly_object, .flow_fits = TRUE };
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

/* A grid that stalls is still a good start. */
static gboolean
improve_flow (ScDevice *device, const ScMaxflowJob *grid, const ScLevelPlan *plan,
              const ScWatch *watch)
{
  const ScMaxflowOps *ops = device->backend->maxflow;
  int64_t value = 0;

  if (plan->is_solved && ops->solve (device, grid, watch, &value) == SC_SOLVE_STOPPED)
    return FALSE;
  for (int pass = 0; pass < plan->passes; pass++)
    ops->even_out (device,
                   &(ScEvenOutJob){ *grid, pass % 2, plan->bold_sweeps, plan->calm_sweeps });
  for (int half = 0; half < 2 * plan->spreading_sweeps; half++)
    ops->spread_flow (
        device, &(ScSpreadFlowJob){ sc_div_up (grid->width, 2), grid->height, *grid, half % 2 });
  return sc_watch_proceed (watch, 1);
}

gboolean
sc_pyramid_start (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch)
{
  const ScMaxflowOps *ops = device->backend->maxflow;
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_buffer_unref);
  ScMaxflowJob levels[MOST_HALVINGS + 1] = { *job };
  int level = 0;

  for (; sc_pyramid_is_worthwhile (&levels[level]); level++)
    levels[level + 1] = reduce (device, &levels[level], buffers);
  sc_device_fill (device, levels[level].flow, 0,
                  sizeof (ScEdges) * levels[level].width * levels[level].height);
  for (; level >= 0; level--)
    {
      const ScMaxflowJob *grid = &levels[level];
      double done = 1.0 / (1 << level);
      ScWatchPart part;
      const ScLevelPlan *plan = &ops->plans[MIN (level, SC_PLANNED_LEVELS - 1)];

      if (!improve_flow (device, grid, plan, sc_watch_part (&part, watch, done / 2, done)))
        return FALSE;
      if (level > 0)
        ops->enlarge_flow (device, &(ScEnlargeFlowJob){ grid->width, grid->height, grid->flow,
                                                        levels[level - 1] });
    }
  return TRUE;
}
