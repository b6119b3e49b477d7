/* Attention on tensor cores, after Dao's FlashAttention-2 (2023). A block takes 64 queries of one
 * window and head, 16 a warp, and streams the window's keys through shared memory. Scores never
 * leave the registers, where the result of one product has the layout of the next one's operand:
 * lane l holds columns 2 (l % 4) and the next, of rows l / 4 and l / 4 + 8. */
#pragma once

#include <cuda_fp16.h>

#include "gpu/core/cuda.cuh"
#include "gpu/net/net-math.h"

constexpr int ATTENTION_TILE = 64; /* queries, and keys */
constexpr int ATTENTION_THREADS = 128;
constexpr int FRAGMENT = 16; /* the side of an operand */
constexpr int PIECE = 8;     /* halves in a 16-byte access */

/* The padding spreads eight rows over all banks. */
template <int DEPTH> using SharedTile = __half[ATTENTION_TILE][DEPTH + PIECE];

/* Half of a tile's row on its way to shared memory: every other piece. */
template <int DEPTH> struct HalfRow
{
  uint4 pieces[DEPTH / FRAGMENT];

  /* Row -1 is `otherwise`, or zeros without that. */
  __device__ void
  fetch (const ScMatrix &matrix, int row, const void *otherwise)
  {
    auto from = row >= 0 ? (const __half *) matrix.data + sc_index (0, row, matrix.stride)
                         : (const __half *) otherwise;
    int column = blockIdx.y * DEPTH + threadIdx.x % 2 * PIECE;

    SC_UNROLL
    for (int i = 0; i < DEPTH / FRAGMENT; i++)
      pieces[i] = from != nullptr ? *(const uint4 *) (from + column + i * FRAGMENT) : uint4{};
  }

  __device__ void
  share (SharedTile<DEPTH> &tile) const
  {
    SC_UNROLL
    for (int i = 0; i < DEPTH / FRAGMENT; i++)
      *(uint4 *) &tile[threadIdx.x / 2][threadIdx.x % 2 * PIECE + i * FRAGMENT] = pieces[i];
  }
};

/* The 8 x 8 quarters of the square at (`row`, `column`), down and then across. */
template <bool TRANSPOSED, int DEPTH>
static __device__ __forceinline__ void
load_fragment (unsigned (&to)[4], const SharedTile<DEPTH> &tile, int row, int column)
{
  int lane = threadIdx.x % WARP;
  unsigned address =
      __cvta_generic_to_shared (&tile[row + lane % FRAGMENT][column + lane / FRAGMENT * PIECE]);

  if (TRANSPOSED)
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(address)
                 : "memory");
  else
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(address)
                 : "memory");
}

/* sum (16 x 8) += left (16 x 16) right (16 x 8). Turing takes it in two halves. */
static __device__ __forceinline__ void
multiply_add (float (&sum)[4], const unsigned (&left)[4], unsigned right_upper,
              unsigned right_lower)
{
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
#else
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
      "{%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3};"
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
      "{%0, %1, %2, %3}, {%6, %7}, {%9}, {%0, %1, %2, %3};"
#endif
      : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
      : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right_upper), "r"(right_lower));
}

static __device__ __forceinline__ unsigned
pack_halves (float first, float second)
{
  __half2_raw pair = __floats2half2_rn (first, second);

  return pair.x | (unsigned) pair.y << 16;
}

/* What a lane knows of its two queries after the keys so far. */
template <int DEPTH> struct RunningSoftmax
{
  float mixed[DEPTH / PIECE][4] = {};
  float largest[2] = { -INFINITY, -INFINITY };
  float total[2] = {}; /* of this lane's columns */

  /* Turns the scores of the first `keys` keys into weights, and the others into zeros. */
  __device__ __forceinline__ void
  weigh (float (&scores)[ATTENTION_TILE / PIECE][4], int keys)
  {
    const float scale = (float) (1.0 / G_LN2) * rsqrtf (DEPTH);

    SC_UNROLL
    for (int query = 0; query < 2; query++)
      {
        float most = largest[query];

        SC_UNROLL
        for (int i = 0; i < ATTENTION_TILE / 4; i++)
          {
            float &score = scores[i / 2][2 * query + i % 2];
            int key = i / 2 * PIECE + threadIdx.x % 4 * 2 + i % 2;

            score = key < keys ? score * scale : -INFINITY;
            most = fmaxf (most, score);
          }
        most = fmaxf (most, __shfl_xor_sync (ALL_LANES, most, 1));
        most = fmaxf (most, __shfl_xor_sync (ALL_LANES, most, 2));

        float fade = exp2f (largest[query] - most);
        largest[query] = most;
        total[query] *= fade;
        SC_UNROLL
        for (int i = 0; i < DEPTH / 4; i++)
          mixed[i / 2][2 * query + i % 2] *= fade;
        SC_UNROLL
        for (int i = 0; i < ATTENTION_TILE / 4; i++)
          {
            float &score = scores[i / 2][2 * query + i % 2];

            score = exp2f (score - most);
            total[query] += score;
          }
      }
  }

  __device__ __forceinline__ void
  add (const unsigned (&queries)[DEPTH / FRAGMENT][4], const SharedTile<DEPTH> &key_tile,
       const SharedTile<DEPTH> &value_tile, int keys)
  {
    float scores[ATTENTION_TILE / PIECE][4] = {};
    unsigned right[4];

    SC_UNROLL
    for (int d = 0; d < DEPTH / FRAGMENT; d++)
      SC_UNROLL
    for (int k = 0; k < ATTENTION_TILE / FRAGMENT; k++)
      {
        load_fragment<false, DEPTH> (right, key_tile, k * FRAGMENT, d * FRAGMENT);
        multiply_add (scores[2 * k], queries[d], right[0], right[2]);
        multiply_add (scores[2 * k + 1], queries[d], right[1], right[3]);
      }
    weigh (scores, keys);

    SC_UNROLL
    for (int k = 0; k < ATTENTION_TILE / FRAGMENT; k++)
      {
        const float *near = scores[2 * k], *far = scores[2 * k + 1];
        const unsigned weights[4] = { pack_halves (near[0], near[1]),
                                      pack_halves (near[2], near[3]), pack_halves (far[0], far[1]),
                                      pack_halves (far[2], far[3]) };

        SC_UNROLL
        for (int d = 0; d < DEPTH / FRAGMENT; d++)
          {
            load_fragment<true, DEPTH> (right, value_tile, k * FRAGMENT, d * FRAGMENT);
            multiply_add (mixed[2 * d], weights, right[0], right[1]);
            multiply_add (mixed[2 * d + 1], weights, right[2], right[3]);
          }
      }
  }

  __device__ __forceinline__ void
  store (int query, const ScMatrix &to, int row) const
  {
    float sum = total[query];

    sum += __shfl_xor_sync (ALL_LANES, sum, 1);
    sum += __shfl_xor_sync (ALL_LANES, sum, 2);
    if (row < 0)
      return;

    float share = 1.0f / sum;
    __half *first =
        (__half *) to.data + sc_index (blockIdx.y * DEPTH + threadIdx.x % 4 * 2, row, to.stride);
    SC_UNROLL
    for (int i = 0; i < DEPTH / PIECE; i++)
      *(unsigned *) (first + i * PIECE) =
          pack_halves (mixed[i][2 * query] * share, mixed[i][2 * query + 1] * share);
  }
};

/* The grid has a column for each tile of each window, and a row for each head. */
template <int DEPTH>
static __global__ void
__launch_bounds__ (ATTENTION_THREADS)
    attention_kernel (const __grid_constant__ ScAttentionJob job, int tiles_a_window)
{
  __shared__ __align__ (16) SharedTile<DEPTH> key_tile, value_tile;
  const int window = blockIdx.x / tiles_a_window, keys = sc_windows_area (&job.key_windows);
  const int first_query = blockIdx.x % tiles_a_window * ATTENTION_TILE;
  const int fetched_row = threadIdx.x / 2, warp_row = threadIdx.x / WARP * FRAGMENT;
  HalfRow<DEPTH> key, value;
  unsigned queries[DEPTH / FRAGMENT][4];
  RunningSoftmax<DEPTH> softmax;

  auto fetch_keys = [&] (int first) {
    int row = sc_windows_row (&job.key_windows, window, first + fetched_row);

    key.fetch (job.keys, row, job.overhang_key.data);
    value.fetch (job.values, row, job.overhang_value.data);
  };

  /* The queries pass through the keys' tile. */
  key.fetch (job.queries, sc_windows_row (&job.query_windows, window, first_query + fetched_row),
             nullptr);
  key.share (key_tile);
  fetch_keys (0);
  __syncthreads ();
  SC_UNROLL
  for (int d = 0; d < DEPTH / FRAGMENT; d++)
    load_fragment<false, DEPTH> (queries[d], key_tile, warp_row, d * FRAGMENT);

  for (int first_key = 0; first_key < keys; first_key += ATTENTION_TILE)
    {
      __syncthreads ();
      key.share (key_tile);
      value.share (value_tile);
      __syncthreads ();
      /* The next tile travels while this one is multiplied. */
      if (first_key + ATTENTION_TILE < keys)
        fetch_keys (first_key + ATTENTION_TILE);
      if (first_query + warp_row < sc_windows_area (&job.query_windows))
        softmax.add (queries, key_tile, value_tile, keys - first_key);
    }

  SC_UNROLL
  for (int query = 0; query < 2; query++)
    softmax.store (
        query, job.to,
        sc_windows_row (&job.query_windows, window,
                        first_query + warp_row + threadIdx.x % WARP / 4 + query * PIECE));
}
