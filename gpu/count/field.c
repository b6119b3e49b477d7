#include "gpu/count/field.h"

#include "gpu/core/cpu.h"
#include "gpu/core/host-memory.h"
#include "gpu/core/portable.h"

typedef enum
{
  WEIGH,
  LEAST,
  GREATEST,
} Filter;

typedef struct
{
  const ScField *from;
  ScField to;
  int reach; /* or a cell's side */
  Filter filter;
  const float *weights;
} Job;

ScField
sc_field_new (int width, int height)
{
  return (ScField){ width, height, sc_host_allocate (sizeof (float) * width * height) };
}

void
sc_field_clear (ScField *field)
{
  g_clear_pointer (&field->values, g_free);
}

static float *
get_row (const ScField *field, int y)
{
  return field->values + sc_index (0, CLAMP (y, 0, field->height - 1), field->width);
}

static ScField
run (ScDevice *cpu, ScPoolFunc rows, Job job, int width, int height)
{
  if (job.from->values != NULL)
    job.to = sc_field_new (width, height);
  if (job.to.values != NULL)
    sc_cpu_run_rows (cpu, job.from->width, height, rows, &job);
  return job.to;
}

static void
shrink_rows (const void *data, int first, int end)
{
  const Job *job = data;
  int cell = job->reach;

  for (int y = first; y < end; y++)
    for (int x = 0; x < job->to.width; x++)
      {
        float sum = 0;

        for (int row = y * cell; row < (y + 1) * cell; row++)
          for (int column = x * cell; column < (x + 1) * cell; column++)
            sum += get_row (job->from, row)[MIN (column, job->from->width - 1)];
        get_row (&job->to, y)[x] = sum / (float) (cell * cell);
      }
}

ScField
sc_field_shrink (ScDevice *cpu, const ScField *field, int cell)
{
  return run (cpu, shrink_rows, (Job){ field, .reach = cell }, sc_div_up (field->width, cell),
              sc_div_up (field->height, cell));
}

void
sc_field_enlarge_row (const ScField *field, int cell, int y, int width, float *row)
{
  float down = sc_maxf (((float) y + 0.5f) / (float) cell - 0.5f, 0), step = 1.0f / (float) cell;
  const float *above = get_row (field, (int) down), *below = get_row (field, (int) down + 1);

  down -= floorf (down);
  for (int x = 0; x < width; x++)
    {
      float across = sc_maxf (((float) x + 0.5f) * step - 0.5f, 0);
      int left = (int) across, right = MIN (left + 1, field->width - 1);

      row[x] = sc_mix (sc_mix (above[left], below[left], down),
                       sc_mix (above[right], below[right], down), across - (float) left);
    }
}

SC_VECTORIZED static void
take_in (const Job *job, int tap, const float *restrict from, float *restrict to)
{
  float weight = job->filter == WEIGH ? job->weights[tap] : 1;
  int width = job->to.width;

  if (tap == 0)
    for (int x = 0; x < width; x++)
      to[x] = weight * from[x];
  else if (job->filter == WEIGH)
    for (int x = 0; x < width; x++)
      to[x] += weight * from[x];
  else if (job->filter == LEAST)
    for (int x = 0; x < width; x++)
      to[x] = sc_minf (to[x], from[x]);
  else
    for (int x = 0; x < width; x++)
      to[x] = sc_maxf (to[x], from[x]);
}

/* Down into a padded row, and then across. */
static void
filter_rows (const void *data, int first, int end)
{
  const Job *job = data;
  int reach = job->reach, width = job->to.width;
  g_autofree float *padded = g_new0 (float, width + 2 * reach);

  for (int y = first; y < end; y++)
    {
      for (int tap = 0; tap <= 2 * reach; tap++)
        take_in (job, tap, get_row (job->from, y + tap - reach), padded + reach);
      for (int i = 0; i < reach; i++)
        {
          padded[i] = padded[reach];
          padded[reach + width + i] = padded[reach + width - 1];
        }
      for (int tap = 0; tap <= 2 * reach; tap++)
        take_in (job, tap, padded + tap, get_row (&job->to, y));
    }
}

static ScField
filter (ScDevice *cpu, const ScField *field, int reach, Filter kind, const float *weights)
{
  return run (cpu, filter_rows, (Job){ field, .reach = reach, kind, weights }, field->width,
              field->height);
}

ScField
sc_field_blur (ScDevice *cpu, const ScField *field, double sigma)
{
  int reach = (int) ceil (3 * sigma);
  g_autofree float *weights = g_new (float, 2 * reach + 1);
  double sum = 0;

  for (int offset = -reach; offset <= reach; offset++)
    sum += exp (-offset * offset / (2 * sigma * sigma));
  for (int offset = -reach; offset <= reach; offset++)
    weights[reach + offset] = (float) (exp (-offset * offset / (2 * sigma * sigma)) / sum);
  return filter (cpu, field, reach, WEIGH, weights);
}

ScField
sc_field_erode (ScDevice *cpu, const ScField *field, int reach)
{
  return filter (cpu, field, reach, LEAST, NULL);
}

ScField
sc_field_dilate (ScDevice *cpu, const ScField *field, int reach)
{
  return filter (cpu, field, reach, GREATEST, NULL);
}
