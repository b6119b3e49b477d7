/* Boykov and Kolmogorov's search trees, on one walled-off region of the grid. */
#pragma once

#include "gpu/maxflow/maxflow.h"

enum
{
  SC_TREE_NONE,
  SC_TREE_OBJECT,
  SC_TREE_BACKGROUND,
};

#define SC_PARENT_TERMINAL 8
#define SC_PARENT_LOST 9
#define SC_NOT_QUEUED (-1)

/* All that growing and adopting read, so that only augmenting touches the edges. */
typedef struct
{
  uint32_t checked; /* the time at which `depth` was last known to be true */
  int32_t depth;
  int32_t next_active; /* the last in the queue points to itself */
  uint8_t tree;
  uint8_t parent; /* a direction, or SC_PARENT_* */
  uint8_t open;   /* the directions that can carry more flow */
  uint8_t within; /* the directions inside the region; those without capacity may be left out */
} ScForestNode;

typedef struct
{
  const ScMaxflowJob *graph;
  ScForestNode *nodes;
  int32_t *excess;
  int step[SC_DIRECTIONS];
  int32_t first_active, last_active;
  uint32_t time; /* counts augmentations; no node of the region is ahead of it */
  int loans_left;
  int64_t visits; /* to pixels, in the last slice of work */
  GArray *orphans;
} ScForest;

void sc_forest_init (ScForest *forest, const ScMaxflowJob *graph, ScForestNode *nodes,
                     int32_t *excess, uint32_t time);
void sc_forest_clear (ScForest *forest);
void sc_forest_activate (ScForest *forest, int32_t pixel);

/* Grows and augments for a slice of work. Returns FALSE once the region's flow is maximal. */
gboolean sc_forest_advance (ScForest *forest);
