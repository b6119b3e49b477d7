/* A tile is a row of block positions, one a vector lane, that marches down the image. Each image
 * row is transformed across once, and serves the eight blocks that hold it; likewise their results
 * are added up before they are transformed back across. */
#include "gpu/core/cpu.h"
#include "gpu/denoise/dct-math.h"

#define N SC_DCT_SIDE
#define LANES 64
#define TILE_WIDTH (LANES - SC_DCT_OVERLAP)
#define TILE_HEIGHT 128

typedef float Spectra[N][LANES]; /* of one row, by horizontal frequency */

/* Rows are kept in rings, at their number modulo N. */
typedef struct __attribute__ ((aligned (64)))
{
  Spectra noisy[N], pilot[N], sums[N], filtered[N];
  float weights[N][LANES];
} Tile;

SC_CPU_PER_LONE_PIXEL (to_opponent, ScToOpponentJob, sc_to_opponent_at)
SC_CPU_PER_LONE_PIXEL (from_opponent, ScFromOpponentJob, sc_from_opponent_at)
SC_CPU_PER_LONE_PIXEL (merge_scales, ScMergeScalesJob, sc_merge_scales_at)

SC_INLINE void
transform_row (const ScDctFilterJob *job, const float *plane, int left, int y, Spectra spectra)
{
  const float *row = plane + sc_index (0, sc_mirror (y, job->height), job->width), *line;
  float mirrored[LANES + SC_DCT_OVERLAP];

  if (left >= 0 && left + LANES + SC_DCT_OVERLAP <= job->width)
    line = row + left;
  else
    {
      for (int x = 0; x < LANES + SC_DCT_OVERLAP; x++)
        mirrored[x] = row[sc_mirror (left + x, job->width)];
      line = mirrored;
    }
  SC_INDEPENDENT
  for (int x = 0; x < LANES; x++)
    {
      float v[N];
      SC_UNROLL
      for (int i = 0; i < N; i++)
        v[i] = line[x + i];
      sc_dct_forward (v);
      SC_UNROLL
      for (int i = 0; i < N; i++)
        spectra[i][x] = v[i];
    }
}

SC_INLINE void
filter_blocks (Tile *tile, int top, int has_pilot, float sigma)
{
  float weight[LANES] = { 0 };

  for (int u = 0; u < N; u++)
    {
      SC_INDEPENDENT
      for (int x = 0; x < LANES; x++)
        {
          float noisy[N], pilot[N];
          SC_UNROLL
          for (int i = 0; i < N; i++)
            {
              noisy[i] = tile->noisy[(top + i) & (N - 1)][u][x];
              pilot[i] = has_pilot ? tile->pilot[(top + i) & (N - 1)][u][x] : 0.0f;
            }
          weight[x] += sc_dct_filter_column (noisy, pilot, has_pilot, u == 0, sigma);
          SC_UNROLL
          for (int i = 0; i < N; i++)
            tile->filtered[i][u][x] = noisy[i];
        }
    }
  for (int x = 0; x < LANES; x++)
    weight[x] = 1.0f / (1.0f + weight[x]);
  for (int i = 0; i < N; i++)
    {
      SC_INDEPENDENT
      for (int x = 0; x < LANES; x++)
        {
          SC_UNROLL
          for (int u = 0; u < N; u++)
            tile->sums[(top + i) & (N - 1)][u][x] += weight[x] * tile->filtered[i][u][x];
          tile->weights[(top + i) & (N - 1)][x] += weight[x];
        }
    }
}

SC_INLINE void
finish_row (Spectra sums, const float *weights, float *to, int count)
{
  SC_INDEPENDENT
  for (int x = 0; x < LANES; x++)
    {
      float v[N];
      SC_UNROLL
      for (int i = 0; i < N; i++)
        v[i] = sums[i][x];
      sc_dct_inverse (v);
      SC_UNROLL
      for (int i = 0; i < N; i++)
        sums[i][x] = v[i];
    }
  SC_INDEPENDENT
  for (int x = 0; x < count; x++)
    {
      float sum = 0.0f, weight = 0.0f;
      SC_UNROLL
      for (int i = 0; i < N; i++)
        {
          sum += sums[SC_DCT_OVERLAP - i][x + i];
          weight += weights[x + i];
        }
      to[x] = sum / weight;
    }
}

SC_INLINE void
filter_tile (const ScDctFilterJob *job, Tile *tile, int left, int first, int has_pilot)
{
  int end = MIN (first + TILE_HEIGHT, job->end);

  memset (tile->sums, 0, sizeof tile->sums);
  memset (tile->weights, 0, sizeof tile->weights);
  for (int y = first - SC_DCT_OVERLAP; y < end + SC_DCT_OVERLAP; y++)
    {
      int top = y - SC_DCT_OVERLAP, slot = top & (N - 1);

      transform_row (job, job->noisy, left - SC_DCT_OVERLAP, y, tile->noisy[y & (N - 1)]);
      if (has_pilot)
        transform_row (job, job->pilot, left - SC_DCT_OVERLAP, y, tile->pilot[y & (N - 1)]);
      if (y >= first)
        filter_blocks (tile, top, has_pilot, job->sigma);
      if (top >= first)
        finish_row (tile->sums[slot], tile->weights[slot],
                    job->to + sc_index (left, top, job->width),
                    MIN (TILE_WIDTH, job->width - left));
      memset (tile->sums[slot], 0, sizeof tile->sums[slot]);
      memset (tile->weights[slot], 0, sizeof tile->weights[slot]);
    }
}

SC_VECTORIZED static void
filter_tiles (const void *data, int first, int end)
{
  const ScDctFilterJob job = *(const ScDctFilterJob *) data;
  int across = sc_div_up (job.width, TILE_WIDTH);
  Tile tile;

  for (int i = first; i < end; i++)
    if (job.pilot != NULL)
      filter_tile (&job, &tile, i % across * TILE_WIDTH, job.first + i / across * TILE_HEIGHT,
                   TRUE);
    else
      filter_tile (&job, &tile, i % across * TILE_WIDTH, job.first + i / across * TILE_HEIGHT,
                   FALSE);
}

static void
filter (ScDevice *device, const ScDctFilterJob *job)
{
  sc_cpu_run (device,
              sc_div_up (job->width, TILE_WIDTH) * sc_div_up (job->end - job->first, TILE_HEIGHT),
              1, filter_tiles, job);
}

const ScDctOps sc_dct_ops_cpu = {
  .to_opponent = to_opponent,
  .from_opponent = from_opponent,
  .filter = filter,
  .merge_scales = merge_scales,
};
