#include "gpu/core/cpu.h"
#include "gpu/denoise/tv.h"

#define BAND_ROWS 32

/* `ahead` has a row of width + 1 for each channel; the last pixel is repeated. */
SC_INLINE void
primal_at (const ScTvJob *job, int channels, int x, int y, int has_left, float *const to[3],
           float *ahead)
{
  float next[3], extrapolated[3];

  sc_tv_primal (job, channels, sc_index (x, y, job->width), has_left, y > 0, next, extrapolated);
  SC_UNROLL
  for (int c = 0; c < channels; c++)
    {
      to[c][x] = next[c];
      ahead[sc_index (x, c, job->width + 1)] = extrapolated[c];
    }
}

/* The row below a band belongs to another thread, so its colours go to `spare`. */
SC_INLINE void
primal_row (const ScTvJob *job, int channels, int y, float *spare, float *ahead)
{
  float *to[3];

  for (int c = 0; c < channels; c++)
    to[c] = spare != NULL ? spare + sc_index (0, c, job->width)
                          : job->to.plane[c] + sc_index (0, y, job->width);
  primal_at (job, channels, 0, y, 0, to, ahead);
  SC_INDEPENDENT
  for (int x = 1; x < job->width; x++)
    primal_at (job, channels, x, y, 1, to, ahead);
  for (int c = 0; c < channels; c++)
    ahead[sc_index (job->width, c, job->width + 1)] =
        ahead[sc_index (job->width - 1, c, job->width + 1)];
}

SC_INLINE void
dual_row (const ScTvJob *job, int channels, int y, const float *ahead, const float *ahead_below)
{
  SC_INDEPENDENT
  for (int x = 0; x < job->width; x++)
    {
      float here[3], right[3], below[3];
      SC_UNROLL
      for (int c = 0; c < channels; c++)
        {
          ptrdiff_t at = sc_index (x, c, job->width + 1);
          here[c] = ahead[at];
          right[c] = ahead[at + 1];
          below[c] = ahead_below[at];
        }
      sc_tv_dual (job, channels, sc_index (x, y, job->width), here, right, below);
    }
}

SC_INLINE void
step_band (const ScTvJob *job, int channels, int first, int end)
{
  gsize row_size = (gsize) channels * (job->width + 1);
  g_autofree float *rows = g_new (float, 3 * row_size);

  for (int y = first; y <= end; y++)
    {
      int lower = MIN (y, job->height - 1);
      if (y == lower)
        primal_row (job, channels, y, y == end ? rows + 2 * row_size : NULL,
                    rows + y % 2 * row_size);
      if (y > first)
        dual_row (job, channels, y - 1, rows + (y - 1) % 2 * row_size, rows + lower % 2 * row_size);
    }
}

SC_VECTORIZED static void
step_rows (const void *data, int first, int end)
{
  const ScTvJob job = *(const ScTvJob *) data;

  if (job.input.channels == 1)
    step_band (&job, 1, first, end);
  else
    step_band (&job, 3, first, end);
}

static void
step (ScDevice *device, const ScTvJob *job)
{
  sc_cpu_run (device, job->height, BAND_ROWS, step_rows, job);
}

const ScTvOps sc_tv_ops_cpu = { .step = step };
