/* Solves small regions on separate threads, then joins them in pairs until one is left (Liu and
 * Sun, "Parallel Graph-cuts by Adaptive Bottom-up Merging", 2010). Flow and search trees survive
 * a join, so only the seam needs another look. Whichever thread finishes a pair's second half goes
 * on to join it, so no thread waits for a level to end.
 *
 * That suits a flow which needs local mending. Where much must go far, push-relabel takes over. */
#include <stdatomic.h>

#include "gpu/core/buffer.h"
#include "gpu/core/cpu.h"
#include "gpu/maxflow/edges.h"
#include "gpu/maxflow/forest.h"
#include "gpu/maxflow/preflow.h"
#include "gpu/maxflow/pyramid-math.h"

/* A region of this side fits in the second-level cache. */
#define FIRST_REGION_SIDE 64
#define ROWS_AHEAD 2

/* By then the search trees have cost about what a start from a coarser grid will, or push-relabel.
 * Joins come one after another, so a chain of them may only use one thread's share. */
#define TRIAL_VISITS_PER_PIXEL 4
#define MOST_VISITS_PER_PIXEL 8
#define FREE_VISITS 200000

/* Enough for 65,535 pixels a side. */
#define MAX_LEVELS 24

#define ALL_DIRECTIONS 0xff

typedef struct
{
  uint32_t time;  /* of the forest */
  int64_t visits; /* along the longest chain of joins */
} Effort;

typedef struct
{
  atomic_int halves_done;
  Effort effort; /* once it is solved */
} Region;

typedef struct
{
  int region_width, region_height, columns, rows;
  gboolean joins_columns; /* whether this level's seams are vertical */
  Region *regions;
} Level;

typedef struct
{
  const ScMaxflowJob *graph;
  const ScWatch *watch;
  ScForestNode *nodes;
  int32_t *excess;
  Level levels[MAX_LEVELS];
  int n_levels;

  atomic_bool cancelled;
  _Atomic int64_t pixels_done; /* summed over the levels */
  _Atomic int64_t visits_left;
  int64_t visits_in_a_row;
  _Atomic int64_t value;
} Solve;

SC_CPU_PER_PIXEL (clip_flow, ScMaxflowJob, sc_clip_flow_at)
SC_CPU_PER_PIXEL (reduce_graph, ScReduceGraphJob, sc_reduce_graph_at)
SC_CPU_PER_PIXEL (spread_flow, ScSpreadFlowJob, sc_spread_flow_at)
SC_CPU_PER_PIXEL (enlarge_flow, ScEnlargeFlowJob, sc_enlarge_flow_at)

static unsigned
directions_within (ScRect region, int x, int y)
{
  const unsigned east = 0x83, south = 0x0e, west = 0x38, north = 0xe0;

  return ALL_DIRECTIONS
         & ~((x == region.x ? west : 0) | (x == region.x + region.width - 1 ? east : 0)
             | (y == region.y ? north : 0) | (y == region.y + region.height - 1 ? south : 0));
}

/* For a node whose neighbours are all in its region. Without capacity, both ways are closed. */
SC_INLINE unsigned
directions_with_capacity (const ScForest *forest, const ScForestNode *node)
{
  unsigned directions = node->open;

  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    directions |= (node[forest->step[direction]].open >> sc_opposite (direction) & 1) << direction;
  return directions;
}

/* A root among roots of its own tree has nowhere to grow. */
static gboolean
borders_other_tree (const ScForest *forest, int32_t pixel)
{
  const ScForestNode *node = &forest->nodes[pixel];
  gboolean differs = FALSE;

  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    differs |= node[forest->step[direction] & -(node->within >> direction & 1)].tree != node->tree;
  return differs;
}

/* Makes each pixel a root. Whole rows stream from memory, which a region's short ones do not. */
SC_VECTORIZED static void
plant_rows (const void *data, int first, int end)
{
  const Solve *solve = data;
  const ScMaxflowJob graph = *solve->graph;

  for (int y = first; y < end; y++)
    for (int x = 0; x < graph.width; x++)
      {
        int32_t pixel = y * graph.width + x;
        unsigned open = 0;
        int32_t excess = sc_read_excess (&graph, x, y, &open);

        solve->excess[pixel] = excess;
        solve->nodes[pixel] = (ScForestNode){
          .next_active = SC_NOT_QUEUED,
          .tree = (excess > 0) * SC_TREE_OBJECT + (excess < 0) * SC_TREE_BACKGROUND,
          .parent = SC_PARENT_TERMINAL,
          .open = open,
        };
      }
}

static void
open_region (ScForest *forest, ScRect region)
{
  int width = forest->graph->width;
  unsigned trees = 0;

  for (int y = region.y; y < region.y + region.height; y++)
    for (int x = region.x; x < region.x + region.width; x++)
      {
        ScForestNode *node = &forest->nodes[y * width + x];

        /* The processor cannot foresee such short rows. */
        __builtin_prefetch (
            node + (ptrdiff_t) MIN (ROWS_AHEAD, region.y + region.height - 1 - y) * width);
        node->within = directions_within (region, x, y);
        if (node->within == ALL_DIRECTIONS && node->open != ALL_DIRECTIONS)
          node->within = directions_with_capacity (forest, node);
        trees |= 1u << node->tree;
      }

  /* Most regions lie in one tree. */
  if ((trees & (trees - 1)) == 0)
    return;
  for (int y = region.y; y < region.y + region.height; y++)
    for (int32_t pixel = y * width + region.x; pixel < y * width + region.x + region.width; pixel++)
      if (forest->nodes[pixel].tree != SC_TREE_NONE && borders_other_tree (forest, pixel))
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

static gboolean
keep_going (Solve *solve)
{
  double total = (double) solve->graph->width * solve->graph->height * solve->n_levels;

  if (!sc_watch_proceed (solve->watch, (double) solve->pixels_done / total))
    solve->cancelled = TRUE;
  return !solve->cancelled && solve->visits_left > 0;
}

static Effort
solve_region (Solve *solve, const Level *level, int column, int row, Effort effort)
{
  const ScMaxflowJob *graph = solve->graph;
  ScRect region =
      sc_rect_intersect ((ScRect){ column * level->region_width, row * level->region_height,
                                   level->region_width, level->region_height },
                         (ScRect){ 0, 0, graph->width, graph->height });
  ScForest forest;

  sc_forest_init (&forest, graph, solve->nodes, solve->excess, effort.time);
  if (level == solve->levels)
    open_region (&forest, region);
  else
    open_seam (&forest, level, region);
  for (gboolean go_on = TRUE; go_on;)
    {
      gboolean unfinished = sc_forest_advance (&forest);

      effort.visits += forest.visits;
      solve->visits_left -= forest.visits;
      if (unfinished && effort.visits > solve->visits_in_a_row)
        solve->visits_left = 0;
      go_on = unfinished && keep_going (solve);
    }
  solve->pixels_done += (int64_t) region.width * region.height;
  sc_forest_clear (&forest);
  return (Effort){ forest.time, effort.visits };
}

static void
climb_from (Solve *solve, int column, int row)
{
  Effort effort = { 0 };

  for (const Level *level = solve->levels; keep_going (solve); level++)
    {
      const Level *above = level + 1;

      effort = level->regions[row * level->columns + column].effort =
          solve_region (solve, level, column, row, effort);
      if (above == solve->levels + solve->n_levels)
        return;

      int other_column = column ^ above->joins_columns, other_row = row ^ !above->joins_columns;

      column >>= above->joins_columns;
      row >>= !above->joins_columns;
      if (other_column >= level->columns || other_row >= level->rows)
        continue;
      if (above->regions[row * above->columns + column].halves_done++ == 0)
        return;

      Effort other = level->regions[other_row * level->columns + other_column].effort;
      effort = (Effort){ MAX (effort.time, other.time), MAX (effort.visits, other.visits) };
    }
}

static void
solve_leaves (const void *data, int first, int end)
{
  Solve *solve = (Solve *) data;

  for (int index = first; index < end; index++)
    climb_from (solve, index % solve->levels->columns, index / solve->levels->columns);
}

/* Each level doubles the regions along their shorter side. */
static void
plan_levels (Solve *solve)
{
  Level level = { FIRST_REGION_SIDE, FIRST_REGION_SIDE };

  do
    {
      level.columns = sc_div_up (solve->graph->width, level.region_width);
      level.rows = sc_div_up (solve->graph->height, level.region_height);
      level.regions = g_new0 (Region, (gsize) level.columns * level.rows);
      solve->levels[solve->n_levels++] = level;
      level.joins_columns =
          level.columns > 1 && (level.rows == 1 || level.region_width <= level.region_height);
      *(level.joins_columns ? &level.region_width : &level.region_height) *= 2;
    }
  while (level.columns * level.rows > 1);
}

static void
read_cut_rows (const void *data, int first, int end)
{
  Solve *solve = (Solve *) data;
  const ScMaxflowJob *graph = solve->graph;
  int64_t value = 0;

  for (int32_t pixel = first * graph->width; pixel < end * graph->width; pixel++)
    {
      graph->mask[pixel] = solve->nodes[pixel].tree == SC_TREE_BACKGROUND ? 0 : 255;
      value += sc_flow_value_share (graph->terminal[pixel], solve->excess[pixel]);
    }
  solve->value += value;
}

static ScSolveStatus
solve_by_forests (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  g_autoptr (ScBuffer) nodes =
      sc_buffer_new (device, job->width, job->height, 1, SC_ELEMENT (ScForestNode));
  g_autoptr (ScBuffer) excess =
      sc_buffer_new (device, job->width, job->height, 1, SC_ELEMENT (int32_t));
  Solve solve = { job, watch, nodes->data, excess->data };
  int64_t visits = (int64_t) job->width * job->height
                   * (job->is_trial ? TRIAL_VISITS_PER_PIXEL : MOST_VISITS_PER_PIXEL);

  solve.visits_left = visits + FREE_VISITS;
  solve.visits_in_a_row = visits / device->info.processors + FREE_VISITS;
  plan_levels (&solve);
  sc_cpu_run_rows (device, job->width, job->height, plant_rows, &solve);
  sc_cpu_run (device, solve.levels->columns * solve.levels->rows, 1, solve_leaves, &solve);
  for (int i = 0; i < solve.n_levels; i++)
    g_free (solve.levels[i].regions);
  if (solve.cancelled || sc_device_failed (device))
    return SC_SOLVE_STOPPED;
  if (solve.visits_left <= 0)
    return SC_SOLVE_STALLED;
  sc_cpu_run_rows (device, job->width, job->height, read_cut_rows, &solve);
  *value = solve.value;
  return SC_SOLVE_DONE;
}

static ScSolveStatus
solve_graph (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  ScWatchPart part;

  if (job->is_trial && job->is_cold)
    return SC_SOLVE_STALLED;
  if (!job->flow_fits)
    clip_flow (device, job);

  ScSolveStatus status =
      solve_by_forests (device, job, sc_watch_part (&part, watch, 0, 0.5), value);

  return status == SC_SOLVE_STALLED && !job->is_trial
             ? sc_preflow_solve (device, job, sc_watch_part (&part, watch, 0.5, 1), value)
             : status;
}

const ScMaxflowOps sc_maxflow_ops_cpu = {
  .solve = solve_graph,
  .reduce_graph = reduce_graph,
  .spread_flow = spread_flow,
  .enlarge_flow = enlarge_flow,
  /* Evening out would put flow, and so work for the search trees, everywhere. */
  .plans = { { 0 },
             { .is_solved = TRUE, .spreading_sweeps = 1 },
             { .is_solved = TRUE, .spreading_sweeps = 4 },
             { .is_solved = TRUE, .spreading_sweeps = 8 } },
};
