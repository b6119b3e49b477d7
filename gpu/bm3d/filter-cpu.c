/* A row of a block is one vector. Threads take strips of groups: first the even ones and then the
 * odd, so that no two add to one pixel at once. */
#include "gpu/bm3d/group-math.h"
#include "gpu/bm3d/groups-cpu.h"
#include "gpu/core/cpu.h"

#define N SC_BLOCK_SIDE
#define STRIP_GROUPS ((SC_SEARCH_SIDE + N) / SC_GROUP_STEP)

typedef float Row __attribute__ ((vector_size (N * sizeof (float)), may_alias));
typedef int32_t Sums __attribute__ ((vector_size (sizeof (Row)), aligned (4), may_alias));
typedef float Block[SC_BLOCK_AREA] __attribute__ ((aligned (sizeof (Row))));
typedef Block Group[SC_GROUP_SIZE];

typedef struct
{
  ScGroupFilterJob job;
  int parity;
} Strips;

SC_INLINE void
transpose (Block block)
{
  Row *rows = (Row *) block, pairs[N], quads[N];

  SC_UNROLL
  for (int i = 0; i < N; i += 2)
    {
      pairs[i] = __builtin_shufflevector (rows[i], rows[i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
      pairs[i + 1] = __builtin_shufflevector (rows[i], rows[i + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
  SC_UNROLL
  for (int i = 0; i < N; i += 2)
    {
      int from = i / 4 * 4 + i % 4 / 2;

      quads[i] = __builtin_shufflevector (pairs[from], pairs[from + 2], 0, 1, 8, 9, 4, 5, 12, 13);
      quads[i + 1] =
          __builtin_shufflevector (pairs[from], pairs[from + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
  SC_UNROLL
  for (int i = 0; i < N / 2; i++)
    {
      rows[i] = __builtin_shufflevector (quads[i], quads[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
      rows[i + 4] = __builtin_shufflevector (quads[i], quads[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

SC_INLINE void
transform_columns (const float *from, ptrdiff_t pitch, Block to, int has_pilot, int inverse)
{
  SC_INDEPENDENT
  for (int x = 0; x < N; x++)
    {
      float v[N];

      SC_UNROLL
      for (int y = 0; y < N; y++)
        v[y] = from[y * pitch + x];
      (inverse ? sc_line_inverse : sc_line_forward) (v, has_pilot);
      SC_UNROLL
      for (int y = 0; y < N; y++)
        to[y * N + x] = v[y];
    }
}

/* The result is transposed, so a block's coefficients lie by horizontal frequency. */
SC_INLINE void
transform_block (const float *from, ptrdiff_t pitch, Block to, int has_pilot, int inverse)
{
  transform_columns (from, pitch, to, has_pilot, inverse);
  transpose (to);
  transform_columns (to, N, to, has_pilot, inverse);
}

typedef enum
{
  ACROSS_FORWARD,
  ACROSS_INVERSE,
  ACROSS_VARIANCES,
} Across;

SC_INLINE void
work_across_blocks (Group group, Across work)
{
  for (int i = 0; i < SC_BLOCK_AREA; i++)
    {
      float v[SC_GROUP_SIZE];

      SC_UNROLL
      for (int block = 0; block < SC_GROUP_SIZE; block++)
        v[block] = group[block][i];
      if (work == ACROSS_FORWARD)
        sc_haar_forward (v, SC_GROUP_SIZE);
      else if (work == ACROSS_INVERSE)
        sc_haar_inverse (v, SC_GROUP_SIZE);
      else
        sc_group_variances (v);
      SC_UNROLL
      for (int block = 0; block < SC_GROUP_SIZE; block++)
        group[block][i] = v[block];
    }
}

SC_INLINE void
load_group (const float *plane, int width, const ptrdiff_t *corners, Group group, int has_pilot)
{
  for (int block = 0; block < SC_GROUP_SIZE; block++)
    transform_block (plane + corners[block], width, group[block], has_pilot, FALSE);
  work_across_blocks (group, ACROSS_FORWARD);
}

SC_INLINE void
find_variances (const ScGroupTables *tables, const ScMatches *matches, Group variances)
{
  memset (variances, 0, sizeof (Group));
  for (int other = 1; other < SC_GROUP_SIZE; other++)
    for (int one = 0; one < other; one++)
      {
        int across = ABS (sc_place_x (matches->place[one]) - sc_place_x (matches->place[other]));
        int down = ABS (sc_place_y (matches->place[one]) - sc_place_y (matches->place[other]));
        if ((across | down) >= N)
          continue;

        Row *sums = (Row *) variances[sc_parting_difference (one, other)], vertical;

        memcpy (&vertical, tables->overlap[down], sizeof vertical);
        SC_UNROLL
        for (int u = 0; u < N; u++)
          sums[u] += tables->overlap[across][u] * vertical;
      }
  work_across_blocks (variances, ACROSS_VARIANCES);
}

/* Leaves what is removed in `noisy`, and returns the variance that is kept. */
SC_INLINE float
shrink (Group noisy, Group pilot, Group shares, const float *spectrum, float level, int has_pilot)
{
  Block kept = { 0 };
  float sum = 0.0f;

  for (int block = 0; block < SC_GROUP_SIZE; block++)
    for (int i = 0; i < SC_BLOCK_AREA; i++)
      {
        float variance = level * spectrum[i] * shares[block][i];
        float gain = sc_group_gain ((has_pilot ? pilot : noisy)[block][i], variance, has_pilot);

        noisy[block][i] *= 1.0f - gain;
        kept[i] += gain * gain * variance;
      }
  noisy[0][0] = 0.0f;
  for (int i = 0; i < SC_BLOCK_AREA; i++)
    sum += kept[i];
  return sum;
}

SC_INLINE void
add_block (int32_t *sums, int width, const int32_t amounts[SC_BLOCK_AREA])
{
  SC_UNROLL
  for (int y = 0; y < N; y++)
    *(Sums *) (sums + sc_index (0, y, width)) += *(const Sums *) (amounts + sc_index (0, y, N));
}

SC_INLINE void
add_removed (int32_t *sums, int width, const Block removed, float units, const int32_t *weights)
{
  int32_t amounts[SC_BLOCK_AREA];

  for (int i = 0; i < SC_BLOCK_AREA; i++)
    amounts[i] = sc_weigh_removed (removed[i], units, weights[i]);
  add_block (sums, width, amounts);
}

SC_INLINE void
filter_group (const ScGroupFilterJob *job, int column, int row, int has_pilot)
{
  const ScGroupTables *tables = job->tables;
  int width = job->rows.width;
  const ScMatches *matches = &job->matches[sc_index (column, row, sc_count_groups (width))];
  ptrdiff_t corners[SC_GROUP_SIZE];
  Group shares, noisy, pilot;
  int32_t weights[SC_BLOCK_AREA];
  float level = 0.0f;

  for (int block = 0; block < SC_GROUP_SIZE; block++)
    corners[block] = sc_index (SC_GROUP_STEP * column + sc_place_x (matches->place[block]),
                               SC_GROUP_STEP * row + sc_place_y (matches->place[block]), width);
  find_variances (tables, matches, shares);
  for (int c = 0; c < job->noisy.channels; c++)
    {
      load_group (job->noisy.plane[c], width, corners, noisy, has_pilot);
      if (has_pilot)
        load_group (job->pilot.plane[c], width, corners, pilot, has_pilot);
      if (c == 0)
        level = sc_group_noise (tables, noisy[0][0], job->noisy.channels);

      float kept = shrink (noisy, pilot, shares, tables->variance[c], level, has_pilot);

      for (int i = 0; c == 0 && i < SC_BLOCK_AREA; i++)
        weights[i] = sc_group_weight (kept, level * tables->variance[0][0], tables->window[i]);
      work_across_blocks (noisy, ACROSS_INVERSE);
      for (int block = 0; block < SC_GROUP_SIZE; block++)
        {
          transform_block (noisy[block], N, noisy[block], has_pilot, TRUE);
          add_removed (job->removed + sc_index (0, c * job->rows.height, width) + corners[block],
                       width, noisy[block], job->units[c], weights);
          if (c == 0)
            add_block (job->weights + corners[block], width, weights);
        }
    }
}

SC_VECTORIZED static void
filter_strips (const void *data, int first, int end)
{
  const ScGroupFilterJob job = ((const Strips *) data)->job;

  for (int i = first; i < end; i++)
    {
      int left = (2 * i + ((const Strips *) data)->parity) * STRIP_GROUPS;

      for (int row = job.rows.first; row < job.rows.end; row++)
        for (int column = left;
             column < MIN (left + STRIP_GROUPS, sc_count_groups (job.rows.width)); column++)
          if (job.pilot.channels > 0)
            filter_group (&job, column, row, TRUE);
          else
            filter_group (&job, column, row, FALSE);
    }
}

void
sc_filter_groups_cpu (ScDevice *device, const ScGroupFilterJob *job)
{
  int strips = sc_div_up (sc_count_groups (job->rows.width), STRIP_GROUPS);

  for (int parity = 0; parity < 2; parity++)
    sc_cpu_run (device, (strips + 1 - parity) / 2, 1, filter_strips, &(Strips){ *job, parity });
}
