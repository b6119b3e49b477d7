/* A block is four cells of 4×4 pixels, and each cell is in four blocks. So a strip of groups sums
 * each cell's distances once, with a row of the search window in the vector lanes. */
#include "gpu/bm3d/group-math.h"
#include "gpu/bm3d/groups-cpu.h"
#include "gpu/core/cpu.h"

#define CELL SC_GROUP_STEP
#define SIDE SC_SEARCH_SIDE
#define STRIP_GROUPS 16
#define STRIP_CELLS (STRIP_GROUPS + 1)
#define STRIP_ROWS 32
#define SURROUND_WIDTH (CELL * STRIP_CELLS + SIDE)

typedef float Surround[CELL + SIDE][SURROUND_WIDTH];
typedef float CellRow[STRIP_CELLS][SC_SEARCH_AREA];

/* Pixels past the border only serve candidates that are not ranked. */
SC_INLINE void
copy_surround (const ScMatchJob *job, int left, int top, Surround surround)
{
  int first = MAX (SC_SEARCH_REACH - left, 0);
  int end = MIN (job->rows.width + SC_SEARCH_REACH - left, SURROUND_WIDTH);

  for (int y = 0; y < CELL + SIDE; y++)
    memcpy (&surround[y][first],
            job->brightness
                + sc_index (left - SC_SEARCH_REACH + first,
                            sc_clamp (top - SC_SEARCH_REACH + y, 0, job->rows.height - 1),
                            job->rows.width),
            (end - first) * sizeof (float));
}

SC_INLINE void
measure_cell (Surround surround, int left, float *restrict distances)
{
  float own[CELL * CELL];

  for (int i = 0; i < CELL * CELL; i++)
    own[i] = surround[SC_SEARCH_REACH + i / CELL][SC_SEARCH_REACH + left + i % CELL];
  for (int down = 0; down < SIDE; down++)
    for (int across = 0; across < SIDE; across++)
      {
        float sum = 0.0f;

        SC_UNROLL
        for (int i = 0; i < CELL * CELL; i++)
          {
            float difference = surround[down + i / CELL][left + across + i % CELL] - own[i];

            sum += difference * difference;
          }
        distances[down * SIDE + across] = sum;
      }
}

/* Ranks under `floor` wrap round to the far end. */
SC_INLINE uint32_t
least_from (const uint32_t ranks[SIDE], uint32_t floor)
{
  uint32_t least = SC_NO_RANK;

  for (int i = 0; i < SIDE; i++)
    least = MIN (least, ranks[i] - floor);
  return least + floor;
}

/* Keeps the best of each row of the window, so that a choice searches only one row again. */
SC_INLINE void
choose_best (uint32_t ranks[SIDE][SIDE], ScMatches *matches)
{
  uint32_t row_best[SIDE];

  for (int row = 0; row < SIDE; row++)
    row_best[row] = least_from (ranks[row], 0);
  for (int i = 0; i < SC_GROUP_SIZE; i++)
    {
      uint32_t best = least_from (row_best, 0), place = best % SC_SEARCH_AREA;
      uint32_t next = least_from (ranks[place / SIDE], best + 1);

      matches->place[i] = place;
      row_best[place / SIDE] = next > best ? next : SC_NO_RANK;
    }
}

SC_INLINE void
match_row (const ScMatchJob *job, CellRow upper, CellRow lower, int first, int count, int row)
{
  for (int i = 0; i < count; i++)
    {
      uint32_t ranks[SC_SEARCH_AREA];

      for (int place = 0; place < SC_SEARCH_AREA; place++)
        ranks[place] = sc_match_rank (&job->rows, CELL * (first + i), CELL * row, place,
                                      upper[i][place] + upper[i + 1][place] + lower[i][place]
                                          + lower[i + 1][place]);
      choose_best ((uint32_t (*)[SIDE]) ranks,
                   &job->matches[sc_index (first + i, row, sc_count_groups (job->rows.width))]);
    }
}

SC_VECTORIZED static void
match_strips (const void *data, int first, int end)
{
  const ScMatchJob job = *(const ScMatchJob *) data;
  int across = sc_count_groups (job.rows.width), strips = sc_div_up (across, STRIP_GROUPS);
  Surround surround = { { 0 } };
  CellRow cells[2] __attribute__ ((aligned (64)));

  for (int strip = first; strip < end; strip++)
    {
      int left = strip % strips * STRIP_GROUPS, count = MIN (STRIP_GROUPS, across - left);
      int top = job.rows.first + strip / strips * STRIP_ROWS;

      for (int row = top; row <= MIN (top + STRIP_ROWS, job.rows.end); row++)
        {
          copy_surround (&job, CELL * left, CELL * row, surround);
          for (int i = 0; i <= count; i++)
            measure_cell (surround, CELL * i, cells[row % 2][i]);
          if (row > top)
            match_row (&job, cells[(row - 1) % 2], cells[row % 2], left, count, row - 1);
        }
    }
}

void
sc_match_groups_cpu (ScDevice *device, const ScMatchJob *job)
{
  sc_cpu_run (device,
              sc_div_up (sc_count_groups (job->rows.width), STRIP_GROUPS)
                  * sc_div_up (job->rows.end - job->rows.first, STRIP_ROWS),
              1, match_strips, job);
}
