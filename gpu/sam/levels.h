/* How an embedding is laid out: three levels of halves, one after another, with a row a cell.
 *
 * Level 0 is the decoder's grid, row by row. Each further level has twice the side, and is nested:
 * the four cells inside a cell of the level before follow each other. That is the order in which
 * the decoder's transposed convolutions make them, so it never moves its data. */
#pragma once

#include "gpu/net/half.h"
#include "gpu/sam/shapes.h"

#define SC_SAM_LEVELS 3

static inline int
sc_sam_level_rows (int level)
{
  return SC_SAM_GRID_CELLS << 2 * level;
}

static inline int
sc_sam_level_columns (int level)
{
  return level == 0 ? SC_SAM_WIDTH : SC_SAM_WIDTH / 2 >> level;
}

/* In halves. That of level SC_SAM_LEVELS is the whole size. */
static inline size_t
sc_sam_level_offset (int level)
{
  size_t offset = 0;

  while (level-- > 0)
    offset += (size_t) sc_sam_level_rows (level) * sc_sam_level_columns (level);
  return offset;
}

/* The row that holds the level's `cell`, counted row by row. */
static inline int
sc_sam_nested_row (int level, int cell)
{
  int x = cell % (SC_SAM_GRID_SIDE << level), y = cell / (SC_SAM_GRID_SIDE << level);
  int row = (y >> level) * SC_SAM_GRID_SIDE + (x >> level);

  while (level-- > 0)
    row = 4 * row + 2 * (y >> level & 1) + (x >> level & 1);
  return row;
}
