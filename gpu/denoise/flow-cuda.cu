/* One step a pass would be bound by memory, so a pass takes several.
 *
 * A warp marches down a strip, four neighbouring pixels a lane. It keeps the last two rows of every
 * time level in registers, and gets side neighbours by shuffle. Each row that it loads lets every
 * level advance by one row, so level n trails the input by n rows. A step spoils one more pixel at
 * each end of the strip, so strips overlap. Beyond the image, the warp loads mirrored pixels. */
#include "gpu/core/cuda.cuh"
#include "gpu/denoise/flow.h"

constexpr int PER_LANE = 4;
constexpr int STRIP_ROWS = 96;
constexpr int WARPS = 4;

/* A lane's pixels, between one of each neighbour's. */
struct Row
{
  float v[PER_LANE + 2];
};

static __host__ __device__ constexpr int
spoilt_lanes (int steps)
{
  return (steps + PER_LANE - 1) / PER_LANE;
}

static __host__ __device__ constexpr int
strip_width (int steps)
{
  return (WARP - 2 * spoilt_lanes (steps)) * PER_LANE;
}

struct Lane
{
  int column[PER_LANE];
  bool aligned; /* the four pixels are one float4 */
};

static __device__ __forceinline__ Row
load (const float *row, const Lane &lane)
{
  if (lane.aligned)
    {
      float4 four = __ldg ((const float4 *) (row + lane.column[0]));
      return { { 0, four.x, four.y, four.z, four.w, 0 } };
    }
  return { { 0, row[lane.column[0]], row[lane.column[1]], row[lane.column[2]], row[lane.column[3]],
             0 } };
}

static __device__ __forceinline__ void
store (float *row, const Lane &lane, int x, int width, const Row &pixels)
{
  if (lane.aligned)
    *(float4 *) (row + x) = make_float4 (pixels.v[1], pixels.v[2], pixels.v[3], pixels.v[4]);
  SC_UNROLL
  for (int i = 0; i < PER_LANE; i++)
    if (!lane.aligned && x + i < width)
      row[x + i] = pixels.v[1 + i];
}

template <ScFlowKind KIND, int STEPS>
static __global__ void
__launch_bounds__ (WARP *WARPS) flow_kernel (const __grid_constant__ ScFlowJob job)
{
  int strip = blockIdx.x * WARPS + threadIdx.y;
  if (strip * strip_width (STEPS) >= job.width)
    return;

  int x = strip * strip_width (STEPS) + ((int) threadIdx.x - spoilt_lanes (STEPS)) * PER_LANE;
  int top = blockIdx.y * STRIP_ROWS, bottom = min (top + STRIP_ROWS, job.height);
  bool writes = threadIdx.x >= spoilt_lanes (STEPS) && threadIdx.x < WARP - spoilt_lanes (STEPS);
  ptrdiff_t plane = (ptrdiff_t) blockIdx.z * job.width * job.height;
  Lane lane;

  lane.aligned = job.width % PER_LANE == 0 && x >= 0 && x < job.width;
  SC_UNROLL
  for (int i = 0; i < PER_LANE; i++)
    lane.column[i] = sc_mirror (x + i, job.width);

  Row up[STEPS] = {}, mid[STEPS] = {}, input[STEPS] = {};
  ptrdiff_t start = plane + sc_index (0, sc_mirror (top - STEPS, job.height), job.width);
  Row next = load (job.from + start, lane), next_input = load (job.input + start, lane);

#pragma unroll 2
  for (int y = top - STEPS; y < bottom + STEPS; y++)
    {
      Row down = next, down_input = next_input;

      /* A row ahead, so that the arithmetic hides the loads. */
      start = plane + sc_index (0, sc_mirror (y + 1, job.height), job.width);
      next = load (job.from + start, lane);
      next_input = load (job.input + start, lane);

      SC_UNROLL
      for (int level = 0; level < STEPS; level++)
        {
          Row stepped = {}, mid_input = input[level];

          down.v[0] = __shfl_up_sync (ALL_LANES, down.v[PER_LANE], 1);
          down.v[PER_LANE + 1] = __shfl_down_sync (ALL_LANES, down.v[1], 1);
          SC_UNROLL
          for (int i = 0; i < PER_LANE; i++)
            stepped.v[1 + i] = sc_flow_step (KIND, up[level].v + i, mid[level].v + i, down.v + i,
                                             mid_input.v[1 + i], job.lambda, job.timestep);
          up[level] = mid[level];
          mid[level] = down;
          input[level] = down_input;
          down = stepped;
          down_input = mid_input;
        }
      if (writes && y - STEPS >= top)
        store (job.to + plane + sc_index (0, y - STEPS, job.width), lane, x, job.width, down);
    }
}

template <ScFlowKind KIND, int STEPS>
static int
launch (ScDevice *device, const ScFlowJob *job)
{
  dim3 grid (sc_div_up (job->width, strip_width (STEPS) * WARPS),
             sc_div_up (job->height, STRIP_ROWS), job->channels);

  sc_cuda_launch (device, flow_kernel<KIND, STEPS>, grid, dim3 (WARP, WARPS), *job);
  return STEPS;
}

static int
advance (ScDevice *device, const ScFlowJob *job, int steps)
{
  if (job->kind == SC_FLOW_DIFFUSION)
    return steps >= SC_DIFFUSION_STEPS_A_PASS
               ? launch<SC_FLOW_DIFFUSION, SC_DIFFUSION_STEPS_A_PASS> (device, job)
               : launch<SC_FLOW_DIFFUSION, 1> (device, job);
  return steps >= SC_TV_FLOW_STEPS_A_PASS
             ? launch<SC_FLOW_TV, SC_TV_FLOW_STEPS_A_PASS> (device, job)
             : launch<SC_FLOW_TV, 1> (device, job);
}

const ScFlowOps sc_flow_ops_cuda = { .advance = advance };
