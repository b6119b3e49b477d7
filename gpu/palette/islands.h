/* The 4-connected areas of one value in a plane on the host: a union-find over its rows' runs. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct
{
  uint16_t y, left, end, value;
  int above, below; /* the runs there that hold the column `left`, or -1 */
  int next;         /* an island's runs form a circle */
  int parent;
  int area; /* of the island, in its first run */
} ScRun;

typedef struct
{
  int n_runs;
  ScRun *runs; /* in reading order; they cover the plane */
} ScIslands;

/* Returns FALSE if memory is short. */
gboolean sc_islands_init (ScIslands *islands, const uint16_t *plane, int width, int height);
void sc_islands_clear (ScIslands *islands);

/* Makes one island of those of two runs. */
void sc_islands_join (ScIslands *islands, int one, int other);

/* The first run of that run's island. */
static inline int
sc_islands_find (ScIslands *islands, int run)
{
  ScRun *runs = islands->runs;

  while (runs[run].parent != run)
    run = runs[run].parent = runs[runs[run].parent].parent;
  return run;
}
