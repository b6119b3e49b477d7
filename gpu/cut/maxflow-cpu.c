/* Solves small regions on separate threads, then joins them in pairs until one is left (Liu and
 * Sun, "Parallel Graph-cuts by Adaptive Bottom-up Merging", 2010). Flow and search trees survive
 * a join, so only the seam needs another look. */
#include <stdatomic.h>

#include "gpu/cut/maxflow-forest.h"
#include "gpu/cut/maxflow-math.h"
#include "gpu/device/buffer.h"
#include "gpu/device/device-cpu.h"

/* A region of this side fits in the second-level cache. */
#define FIRST_REGION_SIDE 64

typedef struct
{
  atomic_bool cancelled;
  atomic_uint latest_time;
  atomic_int regions_done;
  _Atomic int64_t value;
} Shared;

typedef struct
{
  const ScMaxflowJob *graph;
  const ScWatch *watch;
  ScForestNode *nodes;
  int32_t *excess;
  Shared *shared;

  int level, levels;
  int region_width, region_height;
  gboolean joins_columns; /* whether this level's seams are vertical */
  uint32_t time;
} Level;

SC_CPU_PER_PIXEL (clip_flow, ScMaxflowJob, sc_clip_flow_at)

static unsigned
directions_within (ScRect region, int x, int y)
{
  const unsigned east = 0x83, south = 0x0e, west = 0x38, north = 0xe0;

  return 0xff
         & ~((x == region.x ? west : 0) | (x == region.x + region.width - 1 ? east : 0)
             | (y == region.y ? north : 0) | (y == region.y + region.height - 1 ? south : 0));
}

/* A root among roots of its own tree has nowhere to grow. */
static gboolean
borders_other_tree (const ScForest *forest, int32_t pixel)
{
  const ScForestNode *node = &forest->nodes[pixel];

  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    if ((node->within >> direction & 1) && node[forest->step[direction]].tree != node->tree)
      return TRUE;
  return FALSE;
}

/* Edges between regions carry no new flow at this level, so reading them is safe. */
static void
plant_roots (ScForest *forest, ScRect region)
{
  const ScMaxflowJob *graph = forest->graph;

  for (int y = region.y; y < region.y + region.height; y++)
    for (int x = region.x; x < region.x + region.width; x++)
      {
        int32_t pixel = y * graph->width + x;
        int32_t residuals[SC_DIRECTIONS];
        int32_t excess = graph->terminal[pixel] - sc_read_residuals (graph, x, y, residuals);

        forest->excess[pixel] = excess;
        forest->nodes[pixel] = (ScForestNode){
          .next_active = SC_NOT_QUEUED,
          .tree = excess > 0   ? SC_TREE_OBJECT
                  : excess < 0 ? SC_TREE_BACKGROUND
                               : SC_TREE_NONE,
          .parent = SC_PARENT_TERMINAL,
          .open = sc_open_directions (residuals),
          .within = directions_within (region, x, y),
        };
      }

  for (int y = region.y; y < region.y + region.height; y++)
    for (int32_t pixel = y * graph->width + region.x, end = pixel + region.width; pixel < end;
         pixel++)
      if (forest->excess[pixel] != 0 && borders_other_tree (forest, pixel))
        sc_forest_activate (forest, pixel);
}

static void
open_seam (ScForest *forest, const Level *level, ScRect region)
{
  ScRect seam = region;

  if (level->joins_columns)
    {
      seam.x += level->region_width / 2 - 1;
      seam.width = region.width > level->region_width / 2 ? 2 : 0;
    }
  else
    {
      seam.y += level->region_height / 2 - 1;
      seam.height = region.height > level->region_height / 2 ? 2 : 0;
    }

  for (int y = seam.y; y < seam.y + seam.height; y++)
    for (int x = seam.x; x < seam.x + seam.width; x++)
      {
        int32_t pixel = y * forest->graph->width + x;
        forest->nodes[pixel].within = directions_within (region, x, y);
        sc_forest_activate (forest, pixel);
      }
}

static int
count_regions (const Level *level)
{
  return sc_div_up (level->graph->width, level->region_width)
         * sc_div_up (level->graph->height, level->region_height);
}

static gboolean
keep_going (const Level *level)
{
  double level_share = (double) level->shared->regions_done / count_regions (level);

  if (!sc_watch_proceed (level->watch, (level->level + level_share) / level->levels))
    level->shared->cancelled = TRUE;
  return !level->shared->cancelled;
}

static void
solve_regions (const void *data, int first, int end)
{
  const Level *level = data;
  const ScMaxflowJob *graph = level->graph;
  int columns = sc_div_up (graph->width, level->region_width);

  for (int index = first; index < end && keep_going (level); index++)
    {
      int x = index % columns * level->region_width, y = index / columns * level->region_height;
      ScRect region = { x, y, MIN (level->region_width, graph->width - x),
                        MIN (level->region_height, graph->height - y) };
      ScForest forest;

      sc_forest_init (&forest, graph, level->nodes, level->excess, level->time);
      if (level->level == 0)
        plant_roots (&forest, region);
      else
        open_seam (&forest, level, region);
      while (sc_forest_advance (&forest) && keep_going (level))
        ;

      unsigned latest = level->shared->latest_time;
      while (latest < forest.time
             && !atomic_compare_exchange_weak (&level->shared->latest_time, &latest, forest.time))
        ;
      level->shared->regions_done++;
      sc_forest_clear (&forest);
    }
}

/* Doubles the regions along their shorter side. Returns FALSE if one covers the image already. */
static gboolean
next_level (Level *level)
{
  gboolean can_widen = level->region_width < level->graph->width;
  gboolean can_deepen = level->region_height < level->graph->height;

  level->joins_columns = can_widen && (!can_deepen || level->region_width <= level->region_height);
  if (level->joins_columns)
    level->region_width *= 2;
  else
    level->region_height *= 2;
  level->level++;
  return can_widen || can_deepen;
}

static void
read_cut_rows (const void *data, int first, int end)
{
  const Level *level = data;
  const ScMaxflowJob *graph = level->graph;
  int64_t value = 0;

  for (int32_t pixel = first * graph->width; pixel < end * graph->width; pixel++)
    {
      graph->mask[pixel] = level->nodes[pixel].tree == SC_TREE_BACKGROUND ? 0 : 255;
      value += sc_flow_value_share (graph->terminal[pixel], level->excess[pixel]);
    }
  level->shared->value += value;
}

static ScSolveStatus
solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  g_autoptr (ScBuffer) nodes =
      sc_buffer_new (device, job->width, job->height, 1, sizeof (ScForestNode));
  g_autoptr (ScBuffer) excess =
      sc_buffer_new (device, job->width, job->height, 1, sizeof (int32_t));
  Shared shared = { 0 };
  Level level = {
    .graph = job,
    .watch = watch,
    .nodes = nodes->data,
    .excess = excess->data,
    .shared = &shared,
    .levels = 1,
    .region_width = FIRST_REGION_SIDE,
    .region_height = FIRST_REGION_SIDE,
  };

  for (Level ahead = level; next_level (&ahead);)
    level.levels++;

  clip_flow (device, job);
  do
    {
      level.time = shared.latest_time;
      shared.regions_done = 0;
      sc_cpu_run (device, count_regions (&level), 1, solve_regions, &level);
      if (shared.cancelled || sc_device_failed (device))
        return SC_SOLVE_STOPPED;
    }
  while (next_level (&level));

  sc_cpu_run_rows (device, job->width, job->height, read_cut_rows, &level);
  *value = shared.value;
  return SC_SOLVE_DONE;
}

const ScMaxflowOps sc_maxflow_ops_cpu = { solve };
