/* Goldberg and Tarjan's push-relabel on 32x32 tiles.
 *
 * A phase is an exact global relabel followed by a bounded wave of discharging. The solve ends when
 * a relabel finds no excess that can reach the background, so the racing heights in between only
 * decide the speed. */
#include <cub/block/block_reduce.cuh>

#include "gpu/cut/maxflow-discharge.cuh"
#include "gpu/cut/maxflow-relabel.cuh"

constexpr int STEPS_PER_VISIT = 12;

/* More would only wait for tiles, in the way of the view's kernels. */
constexpr int RELABEL_BLOCKS_PER_PROCESSOR = 6;

/* The first phase moves only the excess this near to the background, and each later one goes twice
 * as far. That usually fills the cut, and the object's interior dies without ever moving. */
constexpr int FIRST_CEILING = 128;

/* How far a wave of discharging goes. From LATE_CEILING on few tiles are left, so a wave is cheap
 * beside a relabel. */
constexpr int EARLY_HOPS = 24, LATE_HOPS = 60;
constexpr int LATE_CEILING = 2048;

/* Phases without a new low in the live excess before the solve counts as stalled. */
constexpr int PATIENCE = 100;
/* A search this many times deeper than the image is wide and high follows a thin corridor, where
 * one CPU thread is faster. */
constexpr int MAX_DETOUR = 8;
constexpr int MIN_RELABEL_HOPS = 1024;

using Total = unsigned long long;
using TileSum = cub::BlockReduce<long long, SURVEY_THREADS>;

/* One thread a pixel. */
static __global__ void
find_excess_kernel (const __grid_constant__ Solver solver)
{
  int x = sc_thread_x (), y = sc_thread_y ();
  if (x >= solver.graph.width || y >= solver.graph.height)
    return;

  ptrdiff_t pixel = sc_index (x, y, solver.graph.width);
  int32_t residual[SC_DIRECTIONS];
  solver.excess[pixel] =
      solver.graph.terminal[pixel] - sc_read_residuals (&solver.graph, x, y, residual);
  solver.open[pixel] = sc_open_directions (residual);
}

/* The pixel, or -1, that this thread takes in its block's tile on pass `pass`. */
static __device__ ptrdiff_t
pixel_in_pass (const Solver &solver, int pass)
{
  int position = pass * SURVEY_THREADS + threadIdx.x;

  return pixel_of_cell (solver, tile_at (solver, blockIdx.x),
                        cell_at (position % TILE, position / TILE));
}

/* Adds the block's values to `total`; thread 0 gets their sum. */
static __device__ long long
add_block_sum (long long value, Total *total)
{
  __shared__ TileSum::TempStorage storage;
  long long sum = TileSum (storage).Sum (value);

  if (threadIdx.x == 0 && sum != 0)
    atomicAdd (total, (Total) sum);
  return sum;
}

/* One block a tile. Wants the tiles with excess that can reach the background, and sums it. */
static __global__ void
__launch_bounds__ (SURVEY_THREADS)
    list_live_kernel (const __grid_constant__ Solver solver, Total *live_excess)
{
  long long live = 0;

  SC_UNROLL
  for (int pass = 0; pass < TILE_PIXELS / SURVEY_THREADS; pass++)
    {
      ptrdiff_t pixel = pixel_in_pass (solver, pass);
      if (pixel >= 0 && solver.excess[pixel] > 0 && solver.height[pixel] < DEAD)
        live += solver.excess[pixel];
    }
  start_tile (solver, add_block_sum (live, live_excess) > 0);
}

/* One block a tile. */
static __global__ void
__launch_bounds__ (SURVEY_THREADS)
    read_cut_kernel (const __grid_constant__ Solver solver, Total *flow_value)
{
  long long value = 0;

  SC_UNROLL
  for (int pass = 0; pass < TILE_PIXELS / SURVEY_THREADS; pass++)
    {
      ptrdiff_t pixel = pixel_in_pass (solver, pass);
      if (pixel < 0)
        continue;
      solver.graph.mask[pixel] = solver.height[pixel] == DEAD ? 255 : 0;
      value += sc_flow_value_share (solver.graph.terminal[pixel], solver.excess[pixel]);
    }
  add_block_sum (value, flow_value);
}

/* The host's side of one solve. */
struct Run
{
  ScDevice *device;
  const ScWatch *watch;
  Solver solver;
  Total *total;
  int tiles;
  int relabel_blocks, discharge_blocks;
};

/* Launches `kernel` until no tile is wanted. A tile that runs out of hops stalls it if it
 * `must_end` with all work done. */
template <typename Kernel, typename... Arguments>
static ScSolveStatus
drain_queue (Run &run, bool must_end, Kernel kernel, int blocks, int threads,
             Arguments... arguments)
{
  const TileQueue &queue = run.solver.queue;
  QueueCounters counters;

  do
    {
      if (!sc_watch_proceed (run.watch, -1))
        return SC_SOLVE_STOPPED;
      sc_device_fill (run.device, queue.counters, 0, sizeof counters);
      sc_device_fill (run.device, queue.ring, (guint8) NO_TILE, 2 * sizeof (int) * queue.tiles);
      sc_cuda_launch (run.device, fill_ring_kernel, sc_div_up (queue.tiles, SURVEY_THREADS),
                      SURVEY_THREADS, queue);
      sc_cuda_launch (run.device, kernel, blocks, threads, run.solver, arguments...);
      sc_device_download (run.device, &counters, queue.counters, sizeof counters);
      if (must_end && counters.out_of_hops)
        return SC_SOLVE_STALLED;
    }
  while (counters.pending > 0);
  return SC_SOLVE_DONE;
}

static Total
take_total (Run &run)
{
  Total total;

  sc_device_download (run.device, &total, run.total, sizeof total);
  sc_device_fill (run.device, run.total, 0, sizeof total);
  return total;
}

static ScSolveStatus
relabel_globally (Run &run)
{
  sc_cuda_launch (run.device, survey_kernel, run.tiles, SURVEY_THREADS, run.solver);
  return drain_queue (
      run, true, relabel_kernel, run.relabel_blocks, RELABEL_THREADS,
      max (MIN_RELABEL_HOPS, MAX_DETOUR * (run.solver.tiles_x + run.solver.tiles_y)));
}

static ScSolveStatus
run_phases (Run &run)
{
  Total least_excess = ~0ull;
  int ceiling = FIRST_CEILING;

  for (int fruitless = 0; fruitless < PATIENCE; fruitless++)
    {
      ScSolveStatus status = relabel_globally (run);
      if (status != SC_SOLVE_DONE)
        return status;

      sc_cuda_launch (run.device, list_live_kernel, run.tiles, SURVEY_THREADS, run.solver,
                      run.total);

      Total live_excess = take_total (run);

      if (live_excess == 0)
        return SC_SOLVE_DONE;
      if (live_excess < least_excess)
        {
          least_excess = live_excess;
          fruitless = 0;
        }
      status =
          drain_queue (run, false, discharge_kernel, run.discharge_blocks, TILE_PIXELS,
                       ceiling < LATE_CEILING ? EARLY_HOPS : LATE_HOPS, STEPS_PER_VISIT, ceiling);
      if (status != SC_SOLVE_DONE)
        return status;

      ceiling = min (DEAD, 2 * ceiling);
    }
  return SC_SOLVE_STALLED;
}

static ScSolveStatus
solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  int tiles_x = sc_div_up (job->width, TILE), tiles_y = sc_div_up (job->height, TILE);
  int tiles = tiles_x * tiles_y;
  g_autoptr (ScBuffer) excess =
      sc_buffer_new (device, job->width, job->height, 1, sizeof (int32_t));
  g_autoptr (ScBuffer) height = sc_buffer_new (device, job->width, job->height, 1, sizeof (int));
  g_autoptr (ScBuffer) open = sc_buffer_new (device, job->width, job->height, 1, 1);
  g_autoptr (ScBuffer) moved = sc_buffer_new_zeroed (device, tiles, 1, 1, 1);
  g_autoptr (ScBuffer) state = sc_buffer_new (device, tiles, 1, 1, sizeof (unsigned));
  g_autoptr (ScBuffer) hops = sc_buffer_new (device, tiles, 1, 1, sizeof (int));
  g_autoptr (ScBuffer) ring = sc_buffer_new (device, tiles, 2, 1, sizeof (int));
  g_autoptr (ScBuffer) counters = sc_buffer_new (device, 1, 1, 1, sizeof (QueueCounters));
  g_autoptr (ScBuffer) total = sc_buffer_new_zeroed (device, 1, 1, 1, sizeof (Total));

  Run run = {
    .device = device,
    .watch = watch,
    .solver = { *job,
                (int32_t *) excess->data,
                (int *) height->data,
                (uint8_t *) open->data,
                tiles_x,
                tiles_y,
                (uint8_t *) moved->data,
                { tiles, (unsigned *) state->data, (int *) hops->data, (int *) ring->data,
                  (QueueCounters *) counters->data } },
    .total = (Total *) total->data,
    .tiles = tiles,
    .relabel_blocks =
        min (tiles, min (sc_cuda_resident_blocks (device, relabel_kernel, RELABEL_THREADS),
                         RELABEL_BLOCKS_PER_PROCESSOR * device->info.processors)),
    .discharge_blocks =
        min (tiles, sc_cuda_resident_blocks (device, discharge_kernel, TILE_PIXELS)),

  };

  sc_cuda_per_pixel<ScMaxflowJob, sc_clip_flow_at> (device, job);
  sc_cuda_launch_pixels (device, find_excess_kernel, job->width, job->height, run.solver);
  ScSolveStatus status = run_phases (run);
  if (status == SC_SOLVE_DONE)
    {
      sc_cuda_launch (device, read_cut_kernel, tiles, SURVEY_THREADS, run.solver, run.total);
      *value = (int64_t) take_total (run);
    }
  return sc_device_failed (device) ? SC_SOLVE_STOPPED : status;
}

const ScMaxflowOps sc_maxflow_ops_cuda = { solve };
