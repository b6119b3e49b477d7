#include "gpu/count/basins.h"

#include "gpu/core/cpu.h"
#include "gpu/core/portable.h"

/* Dips of this share of those that count are ripples. */
#define RIPPLE_SHARE 0.3f
/* How much deeper a dip counts if its two sides are better ellipses than they are together. */
#define SHAPE_WEIGHT 2

typedef struct
{
  int parent;
  float top;
  double area, x, y, xx, xy, yy; /* sums over its pixels */
} Basin;

typedef struct
{
  float height;
  int one, other;
} Pass;

typedef enum
{
  JOIN_RIPPLES,
  JOIN_BY_SHAPE,
  JOIN_CRUMBS,
  N_ROUNDS,
} Round;

/* Leaves in `numbers` the negated pixel that each climbs to, which for a top is itself. */
SC_VECTORIZED static void
point_uphill (const ScRelief *relief, int *restrict numbers)
{
  const float *heights = relief->heights;
  const int width = relief->width,
            steps[] = { -1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1 },
            end = width * (relief->height - 1) - 1;

  memset (numbers, 0, sizeof *numbers * width * relief->height);
  for (int pixel = width + 1; pixel < end; pixel++)
    {
      float steepest = 0;
      int best = pixel;

#pragma GCC unroll 8
      for (int i = 0; i < 8; i++)
        {
          float slope =
              (heights[pixel + steps[i]] - heights[pixel]) * (i < 4 ? (float) G_SQRT2 : 1);

          best = slope > steepest ? pixel + steps[i] : best;
          steepest = sc_maxf (slope, steepest);
        }
      numbers[pixel] = heights[pixel] > 0 ? -best : 0;
    }
}

static void
climb (const ScRelief *relief, int *numbers, int start, GArray *basins)
{
  int top = start;

  while (numbers[top] < 0 && -numbers[top] != top)
    top = -numbers[top];
  if (numbers[top] < 0)
    {
      numbers[top] = (int) basins->len;
      g_array_append_vals (basins, &(Basin){ numbers[top], relief->heights[top] }, 1);
    }
  for (int pixel = start, next; numbers[pixel] < 0; pixel = next)
    {
      next = -numbers[pixel];
      numbers[pixel] = numbers[top];
    }
}

static Basin
add (Basin one, Basin other)
{
  return (Basin){ one.parent,        MAX (one.top, other.top), one.area + other.area,
                  one.x + other.x,   one.y + other.y,          one.xx + other.xx,
                  one.xy + other.xy, one.yy + other.yy };
}

static Basin
measure_run (double y, double left, double end)
{
  double count = end - left, x = count * (left + end - 1) / 2,
         xx = ((end - 1) * end * (2 * end - 1) - (left - 1) * left * (2 * left - 1)) / 6;

  return (Basin){ .area = count, x, count * y, xx, x * y, count * y * y };
}

static GArray *
gather_basins (const ScRelief *relief, int *numbers)
{
  GArray *basins = g_array_new (FALSE, TRUE, sizeof (Basin));

  g_array_set_size (basins, 1);
  point_uphill (relief, numbers);
  for (int pixel = 0; pixel < relief->width * relief->height; pixel++)
    if (numbers[pixel] < 0)
      climb (relief, numbers, pixel, basins);
  for (int y = 1; y < relief->height - 1; y++)
    {
      const int *row = numbers + sc_index (0, y, relief->width);

      for (int left = 1, end; left < relief->width - 1; left = end)
        {
          Basin *basin = &g_array_index (basins, Basin, row[left]);

          for (end = left + 1; end < relief->width - 1 && row[end] == row[left];)
            end++;
          *basin = add (*basin, measure_run (y, left, end));
        }
    }
  return basins;
}

static int
compare_passes (gconstpointer one, gconstpointer other)
{
  float first = ((const Pass *) one)->height, second = ((const Pass *) other)->height;

  return (first < second) - (first > second);
}

/* Highest first. Of a run of passes between the same two basins, only the highest is kept. */
static GArray *
find_passes (const ScRelief *relief, const int *numbers, guint n_basins)
{
  const int width = relief->width, steps[] = { 1, width - 1, width, width + 1 };
  GArray *passes = g_array_new (FALSE, FALSE, sizeof (Pass));
  g_autofree guint *latest = g_new0 (guint, n_basins);

  for (int pixel = 0; n_basins > 2 && pixel < width * relief->height; pixel++)
    for (gsize i = 0; numbers[pixel] != 0 && i < G_N_ELEMENTS (steps); i++)
      {
        int next = pixel + steps[i];

        if (numbers[next] == 0 || numbers[next] == numbers[pixel])
          continue;

        Pass pass = { MIN (relief->heights[pixel], relief->heights[next]), numbers[pixel],
                      numbers[next] };
        Pass *last =
            latest[pass.one] > 0 ? &g_array_index (passes, Pass, latest[pass.one] - 1) : NULL;
        if (last != NULL && last->other == pass.other)
          last->height = MAX (last->height, pass.height);
        else
          latest[pass.one] = g_array_append_val (passes, pass)->len;
      }
  g_array_sort (passes, compare_passes);
  return passes;
}

static int
find_root (Basin *basins, int number)
{
  while (basins[number].parent != number)
    number = basins[number].parent = basins[basins[number].parent].parent;
  return number;
}

/* The area of the ellipse with the same moments, which is the least for an ellipse itself. */
static double
ellipse_area (Basin basin)
{
  double x = basin.x / basin.area, y = basin.y / basin.area, pixel = 1.0 / 12;
  double xx = basin.xx / basin.area - x * x + pixel, yy = basin.yy / basin.area - y * y + pixel,
         xy = basin.xy / basin.area - x * y;

  return 4 * G_PI * sqrt (fmax (xx * yy - xy * xy, 0));
}

static gboolean
should_join (const ScRelief *relief, Round round, Basin one, Basin other, float pass)
{
  float dip = 1 - pass / MIN (one.top, other.top);

  if (round == JOIN_RIPPLES)
    return dip < RIPPLE_SHARE * relief->least_dip;
  if (round == JOIN_CRUMBS)
    return MIN (one.area, other.area) < relief->least_area;

  double gain = (ellipse_area (add (one, other)) - ellipse_area (one) - ellipse_area (other))
                / (one.area + other.area);
  return dip + SHAPE_WEIGHT * gain < relief->least_dip;
}

int
sc_basins_find (const ScRelief *relief, int *numbers)
{
  g_autoptr (GArray) all = gather_basins (relief, numbers);
  g_autoptr (GArray) passes = find_passes (relief, numbers, all->len);
  Basin *basins = &g_array_index (all, Basin, 0);

  for (Round round = 0; round < N_ROUNDS; round++)
    for (guint i = 0; i < passes->len; i++)
      {
        Pass pass = g_array_index (passes, Pass, i);
        int one = find_root (basins, pass.one), other = find_root (basins, pass.other);

        if (one == other || !should_join (relief, round, basins[one], basins[other], pass.height))
          continue;
        basins[one] = add (basins[one], basins[other]);
        basins[other].parent = one;
      }
  for (guint i = 0; i < all->len; i++)
    basins[i].parent = find_root (basins, (int) i);
  for (int pixel = 0; passes->len > 0 && pixel < relief->width * relief->height; pixel++)
    numbers[pixel] = basins[numbers[pixel]].parent;
  return (int) all->len - 1;
}
