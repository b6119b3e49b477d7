/* Goldberg and Tarjan's push-relabel on 32x32 tiles.
 *
 * A phase is a global relabel followed by a bounded wave of discharging. The solve ends when
 * a relabel finds no excess that can reach the background, so the racing heights in between only
 * decide the speed. */
#include "gpu/maxflow/discharge.cuh"
#include "gpu/maxflow/even.cuh"
#include "gpu/maxflow/muster.cuh"
#include "gpu/maxflow/pyramid-math.h"
#include "gpu/maxflow/relabel.cuh"

/* More would only wait for tiles, in the way of the view's kernels. */
constexpr int RELABEL_BLOCKS_PER_PROCESSOR = 8;

/* How many tiles far a wave of discharging goes. */
constexpr int WAVE_HOPS = 80;

/* A trial ends when it has cost about what a start from coarser grids will: after some slices, one
 * more for this many tiles a block, and one for each tile a block that its first wave begins with.
 */
constexpr int TRIAL_SLICES = 15, TILES_PER_TRIAL_SLICE = 16;

/* Phases without more flow or fewer tiles at work before the solve counts as stalled. */
constexpr int PATIENCE = 100;
/* A search this many times deeper than the image is wide and high follows a thin corridor, where
 * one CPU thread is faster. */
constexpr int MAX_DETOUR = 8;
constexpr int MIN_RELABEL_HOPS = 1024;

/* One thread a pixel. */
static __global__ void
read_cut_kernel (const __grid_constant__ Solver solver)
{
  int x = sc_thread_x (), y = sc_thread_y ();
  if (x >= solver.graph.width || y >= solver.graph.height)
    return;

  unsigned alive = solver.records[y / TILE * solver.tiles_x + x / TILE].alive[y % TILE];

  solver.graph.mask[sc_index (x, y, solver.graph.width)] = alive >> x % TILE & 1 ? 0 : 255;
}

/* One thread a pixel. Turns the flow round, and gives the opposite terminals. */
static __global__ void
mirror_kernel (const __grid_constant__ ScMaxflowJob job, int32_t *opposite)
{
  int x = sc_thread_x (), y = sc_thread_y ();
  if (x >= job.width || y >= job.height)
    return;

  ptrdiff_t pixel = sc_index (x, y, job.width);
  ScEdges flow = job.flow[pixel];

  SC_UNROLL
  for (int edge = 0; edge < SC_STORED_EDGES; edge++)
    flow.to[edge] = -flow.to[edge];
  job.flow[pixel] = flow;
  opposite[pixel] = -job.terminal[pixel];
}

/* The host's side of one solve. */
struct Run
{
  ScDevice *device;
  const ScWatch *watch;
  Solver solver;
  int relabel_blocks, discharge_blocks;
  Totals totals;
  /* Of the last wave of discharging: the tiles that had work, and those that it began with. */
  int supplied_tiles, first_tiles;
  int slices; /* so far; a phase's unfilled ones count as one */
  int trial_slices;
};

/* Runs `kernel` on the wanted tiles, for one slice of time at most. */
static ScSolveStatus
run_slice (Run &run, void (*kernel) (Solver, int), int blocks, int threads, int max_hops)
{
  const TileQueue &queue = run.solver.queue;

  if (!sc_watch_proceed (run.watch, -1))
    return SC_SOLVE_STOPPED;
  if (run.solver.graph.is_trial && run.slices >= run.trial_slices)
    return SC_SOLVE_STALLED;
  sc_device_fill (run.device, queue.counters, 0, sizeof *queue.counters);
  sc_device_fill (run.device, queue.ring, (guint8) NO_TILE, 2 * sizeof (int) * queue.tiles);
  sc_cuda_launch (run.device, fill_ring_kernel, sc_div_up (queue.tiles, TILE_THREADS), TILE_THREADS,
                  queue);
  sc_cuda_launch (run.device, kernel, blocks, threads, run.solver, max_hops);
  sc_device_download (run.device, &run.totals, run.solver.totals, sizeof run.totals);
  run.slices += run.totals.queue.pending > 0;
  return SC_SOLVE_DONE;
}

static ScSolveStatus
relabel (Run &run)
{
  const Solver &solver = run.solver;
  int max_depth = max (MIN_RELABEL_HOPS, MAX_DETOUR * (solver.tiles_x + solver.tiles_y));

  sc_cuda_launch (run.device, survey_kernel, solver.queue.tiles, TILE_THREADS, solver);
  sc_cuda_launch (run.device, start_relabel_kernel, sc_div_up (solver.queue.tiles, TILE_WARPS),
                  TILE_THREADS, solver);
  do
    {
      ScSolveStatus status = run_slice (run, relabel_kernel, run.relabel_blocks, WARP, max_depth);
      if (status != SC_SOLVE_DONE)
        return status;
      if (run.totals.queue.out_of_hops)
        return SC_SOLVE_STALLED;
    }
  while (run.totals.queue.pending > 0);
  return SC_SOLVE_DONE;
}

static void
muster (const Run &run)
{
  const Solver &solver = run.solver;
  int warp_blocks = sc_div_up (solver.queue.tiles, TILE_WARPS),
      most_tiles = run.discharge_blocks * 3 / 2;

  sc_cuda_launch (run.device, start_discharge_kernel, warp_blocks, TILE_THREADS, solver);
  /* The kernels would look too, but after a small wave they are not worth their launch. */
  if (run.supplied_tiles <= most_tiles)
    return;
  sc_cuda_launch (run.device, weigh_supply_kernel, solver.queue.tiles, TILE_THREADS, solver,
                  most_tiles);
  sc_cuda_launch (run.device, hold_back_kernel, warp_blocks, TILE_THREADS, solver, most_tiles);
}

static ScSolveStatus
discharge (Run &run)
{
  bool is_first_wave = run.first_tiles == 0;

  muster (run);
  run.first_tiles = 0;
  do
    {
      ScSolveStatus status =
          run_slice (run, discharge_kernel, run.discharge_blocks, TILE_THREADS, WAVE_HOPS);
      if (status != SC_SOLVE_DONE)
        return status;
      if (run.first_tiles > 0)
        continue;
      run.first_tiles = run.totals.queue.started;
      run.trial_slices += is_first_wave ? run.first_tiles / run.discharge_blocks : 0;
    }
  while (run.totals.queue.pending > 0);
  run.supplied_tiles = run.totals.supplied_tiles;
  run.slices++;
  return SC_SOLVE_DONE;
}

static ScSolveStatus
run_phases (Run &run)
{
  int64_t most_flow = INT64_MIN;
  int fewest_tiles = INT_MAX;

  for (int fruitless = 0; fruitless < PATIENCE; fruitless++)
    {
      ScSolveStatus status = relabel (run);
      if (status == SC_SOLVE_DONE)
        status = discharge (run);
      if (status != SC_SOLVE_DONE || run.first_tiles == 0)
        return status;

      int64_t flow = (int64_t) run.totals.flow_value;

      if (flow > most_flow || run.first_tiles < fewest_tiles)
        fruitless = 0;
      most_flow = MAX (most_flow, flow);
      fewest_tiles = min (fewest_tiles, run.first_tiles);
    }
  return SC_SOLVE_STALLED;
}

/* Zeroed memory that lasts as long as `buffers`. */
template <typename Item>
static Item *
allocate (ScDevice *device, GPtrArray *buffers, int count)
{
  ScBuffer *buffer = sc_buffer_new_zeroed (device, count, 1, 1, SC_ELEMENT (Item));

  g_ptr_array_add (buffers, buffer);
  return (Item *) buffer->data;
}

static Solver
new_solver (ScDevice *device, const ScMaxflowJob *job, GPtrArray *buffers)
{
  int tiles_x = sc_div_up (job->width, TILE), tiles_y = sc_div_up (job->height, TILE);
  int tiles = tiles_x * tiles_y;
  Totals *totals = allocate<Totals> (device, buffers, 1);

  return {
    .graph = *job,
    .tiles_x = tiles_x,
    .tiles_y = tiles_y,
    .records = allocate<TileRecord> (device, buffers, tiles),
    .summaries = allocate<TileSummary> (device, buffers, tiles),
    .lines = { allocate<int> (device, buffers, (2 * tiles_x + 2) * line_length (tiles_y)),
               allocate<int> (device, buffers, (2 * tiles_y + 2) * line_length (tiles_x)) },
    .queue = { tiles, allocate<unsigned> (device, buffers, tiles),
               allocate<int> (device, buffers, tiles), allocate<int> (device, buffers, 2 * tiles),
               (QueueCounters *) totals },
    .totals = totals,
  };
}

static ScSolveStatus
solve_forwards (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_buffer_unref);

  Run run = { device, watch, new_solver (device, job, buffers) };
  int tiles = run.solver.queue.tiles;

  run.relabel_blocks = min (tiles, RELABEL_BLOCKS_PER_PROCESSOR * device->info.processors);
  run.discharge_blocks =
      min (tiles, sc_cuda_resident_blocks (device, discharge_kernel, TILE_THREADS));
  run.supplied_tiles = tiles;
  run.trial_slices = TRIAL_SLICES + tiles / (TILES_PER_TRIAL_SLICE * run.discharge_blocks);

  ScSolveStatus status = run_phases (run);
  if (status == SC_SOLVE_DONE)
    {
      sc_cuda_launch_pixels (device, read_cut_kernel, job->width, job->height, run.solver);
      *value = (int64_t) run.totals.flow_value;
    }
  return sc_device_failed (device) ? SC_SOLVE_STOPPED : status;
}

/* The work grows with the pixels that hold excess. Where those are most, the mirrored problem is
 * the easier one, and its flow, turned round, is a maximum too. */
static void
start_backwards (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch)
{
  g_autoptr (ScBuffer) terminal =
      sc_buffer_new (device, job->width, job->height, 1, SC_ELEMENT (int32_t));
  ScMaxflowJob mirrored = *job;
  int64_t value = 0;

  mirrored.terminal = (const int32_t *) terminal->data;
  sc_cuda_launch_pixels (device, mirror_kernel, job->width, job->height, *job,
                         (int32_t *) terminal->data);
  solve_forwards (device, &mirrored, watch, &value);
  sc_cuda_launch_pixels (device, mirror_kernel, job->width, job->height, *job,
                         (int32_t *) terminal->data);
}

static ScSolveStatus
solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  if (!job->flow_fits)
    sc_cuda_per_pixel<ScMaxflowJob, sc_clip_flow_at> (device, job);
  if (job->mostly_object)
    start_backwards (device, job, watch);
  return solve_forwards (device, job, watch, value);
}

const ScMaxflowOps sc_maxflow_ops_cuda = {
  .solve = solve,
  .reduce_graph = sc_cuda_per_pixel<ScReduceGraphJob, sc_reduce_graph_at>,
  .spread_flow = sc_cuda_per_pixel<ScSpreadFlowJob, sc_spread_flow_at>,
  .enlarge_flow = sc_cuda_per_pixel<ScEnlargeFlowJob, sc_enlarge_flow_at>,
  .even_out = even_out,
  /* Large grids are quicker evened out than solved. On small ones bold sweeps would cloud a flow
   * that the next grid could take as it is. */
  .plans = { { FALSE, 2, 6, 2, 0 },
             { FALSE, 4, 14, 2, 1 },
             { TRUE, 2, 0, 8, 4 },
             { TRUE, 2, 0, 8, 8 } },
};
