#include "gpu/core/cpu.h"
#include "gpu/net/attention-cpu.h"
#include "gpu/net/half.h"
#include "gpu/net/net-math.h"
#include "gpu/net/product-cpu.h"

/* A tile of a product is still in the cache when it gets its bias and activation. */
#define TILE_ROWS 256
#define TILE_COLUMNS 384
#define LANES 8

typedef struct
{
  const ScLinearJob *job;
  int tiles_across;
  gboolean *ok;
} LinearWork;

SC_INLINE void
add_to_row (float *restrict row, const float *restrict addend, int count)
{
  for (int c = 0; c < count; c++)
    row[c] += addend[c];
}

SC_INLINE void
activate_row (float *row, int count, ScActivation activation)
{
  for (int c = 0; activation == SC_ACTIVATION_GELU && c < count; c++)
    row[c] = sc_activate (row[c], SC_ACTIVATION_GELU);
  for (int c = 0; activation == SC_ACTIVATION_RELU && c < count; c++)
    row[c] = sc_activate (row[c], SC_ACTIVATION_RELU);
}

SC_VECTORIZED static void
linear_tile (const LinearWork *work, int top, int left)
{
  const ScLinearJob *job = work->job;
  const ScMatrix *weight = &job->layer.weight;
  int rows = MIN (TILE_ROWS, job->to.rows - top);
  int columns = MIN (TILE_COLUMNS, job->to.columns - left);
  ScMatrix to = sc_cpu_matrix (sc_cpu_row (&job->to, top) + left, rows, columns, job->to.stride);
  gboolean in_place = job->addend.data == job->to.data;

  sc_cpu_product (
      sc_cpu_matrix (sc_cpu_row (&job->from, top), rows, job->from.columns, job->from.stride),
      sc_cpu_matrix (sc_cpu_row (weight, left), columns, weight->columns, weight->stride), to,
      SC_PRODUCT_RIGHT_TRANSPOSED | (in_place ? SC_PRODUCT_ADDS : 0), work->ok);

  for (int y = 0; y < rows; y++)
    {
      float *row = sc_cpu_row (&to, y);

      if (job->layer.bias.data != NULL)
        add_to_row (row, sc_cpu_row (&job->layer.bias, 0) + left, columns);
      if (job->addend.data != NULL && !in_place)
        add_to_row (row, sc_cpu_row (&job->addend, top + y) + left, columns);
      activate_row (row, columns, job->activation);
    }
}

static void
linear_tiles (const void *data, int first, int end)
{
  const LinearWork *work = data;

  for (int i = first; i < end; i++)
    linear_tile (work, i / work->tiles_across * TILE_ROWS, i % work->tiles_across * TILE_COLUMNS);
}

static void
linear (ScDevice *device, void *library G_GNUC_UNUSED, const ScLinearJob *job)
{
  gboolean ok = TRUE;
  LinearWork work = { job, sc_div_up (job->to.columns, TILE_COLUMNS), &ok };

  sc_cpu_run (device, sc_div_up (job->to.rows, TILE_ROWS) * work.tiles_across, 1, linear_tiles,
              &work);
  sc_cpu_check_products (device, ok);
}

/* The mean of the row's deviations from `centre`, or of their squares. */
SC_INLINE float
moment (const float *row, int count, float centre, gboolean squared)
{
  typedef float Lanes __attribute__ ((vector_size (LANES * sizeof (float))));
  Lanes sums = { 0.0f }, lanes;
  float sum = 0.0f;
  int c = 0;

  for (; c + LANES <= count; c += LANES)
    {
      memcpy (&lanes, row + c, sizeof lanes);
      lanes -= centre;
      sums += squared ? lanes * lanes : lanes;
    }
  for (; c < count; c++)
    sum += (row[c] - centre) * (squared ? row[c] - centre : 1.0f);
  for (int lane = 0; lane < LANES; lane++)
    sum += sums[lane];
  return sum / (float) count;
}

SC_VECTORIZED static void
normalize_rows (const void *data, int first, int end)
{
  const ScNormalizeJob *job = data;
  const float *gain = job->layer.weight.data, *bias = job->layer.bias.data;
  int columns = job->from.columns;

  for (int y = first; y < end; y++)
    {
      const float *from = sc_cpu_row (&job->from, y);
      float *to = sc_cpu_row (&job->to, y);
      float mean = moment (from, columns, 0.0f, FALSE);
      float scale = 1.0f / sqrtf (moment (from, columns, mean, TRUE) + job->epsilon);

      SC_INDEPENDENT for (int c = 0; c < columns; c++) to[c] =
          (from[c] - mean) * scale * gain[c] + bias[c];
      activate_row (to, columns, job->activation);
      if (job->shifted.data != NULL)
        {
          memcpy (sc_cpu_row (&job->shifted, y), to, columns * sizeof *to);
          add_to_row (sc_cpu_row (&job->shifted, y), sc_cpu_row (&job->shift, y), columns);
        }
    }
}

static void
normalize (ScDevice *device, const ScNormalizeJob *job)
{
  sc_cpu_run_rows (device, job->to.columns, job->to.rows, normalize_rows, job);
}

SC_VECTORIZED static void
max_pool_rows (const void *data, int first, int end)
{
  const ScMaxPoolJob job = *(const ScMaxPoolJob *) data;

  for (int y = first; y < end; y++)
    {
      int corner = sc_max_pool_corner (&job, y), right = job.from.stride;
      const float *upper = sc_cpu_row (&job.from, corner);
      const float *lower = sc_cpu_row (&job.from, corner + job.from_width);
      float *restrict to = sc_cpu_row (&job.to, y);

      for (int c = 0; c < job.to.columns; c++)
        to[c] =
            sc_maxf (sc_maxf (upper[c], upper[right + c]), sc_maxf (lower[c], lower[right + c]));
    }
}

static void
max_pool (ScDevice *device, const ScMaxPoolJob *job)
{
  sc_cpu_run_rows (device, job->to.columns, job->to.rows, max_pool_rows, job);
}

SC_VECTORIZED static void
copy_rows (const void *data, int first, int end)
{
  const ScCopyJob job = *(const ScCopyJob *) data;

  for (int y = first; y < end; y++)
    {
      ptrdiff_t from = sc_index (0, job.order != NULL ? job.order[y] : y, job.from.stride);
      ptrdiff_t to = sc_index (0, y, job.to.stride);

      for (int c = 0; c < job.to.columns; c++)
        {
          float value = job.from.type == SC_TENSOR_F32
                            ? ((const float *) job.from.data)[from + c]
                            : sc_half_to_float (((const ScHalf *) job.from.data)[from + c]);

          if (job.to.type == SC_TENSOR_F32)
            ((float *) job.to.data)[to + c] = value;
          else
            ((ScHalf *) job.to.data)[to + c] = sc_half_from_float (value);
        }
    }
}

static void
copy (ScDevice *device, const ScCopyJob *job)
{
  sc_cpu_run_rows (device, job->to.columns, job->to.rows, copy_rows, job);
}

SC_CPU_PER_PIXEL (squash, ScSquashJob, sc_squash_at)

static void
unfold_rows (const void *data, int first, int end)
{
  const ScUnfoldJob job = *(const ScUnfoldJob *) data;
  int across = job.side / job.step;

  for (int patch = first; patch < end; patch++)
    {
      float *to = sc_cpu_row (&job.to, patch);

      memset (to, 0, job.to.columns * sizeof *to);
      for (int plane = 0; plane < 3; plane++)
        for (int y = 0; y < job.patch_side; y++)
          for (int x = 0; x < job.patch_side; x++)
            *to++ = sc_unfold_value (&job, patch % across, patch / across, plane, x, y);
    }
}

static void
unfold (ScDevice *device, const ScUnfoldJob *job)
{
  sc_cpu_run_rows (device, job->to.columns, job->to.rows, unfold_rows, job);
}

const ScNetOps sc_net_ops_cpu = {
  .type = SC_TENSOR_F32,
  .linear = linear,
  .normalize = normalize,
  .attention = sc_cpu_attention,
  .max_pool = max_pool,
  .copy = copy,
  .squash = squash,
  .unfold = unfold,
};
