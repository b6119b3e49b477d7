/* Regions as run lengths, as COCO has them: the first run is outside, and they alternate. */
#pragma once

#include "gpu/labels/region.h"

typedef enum
{
  SC_RUNS_ALONG_ROWS,
  SC_RUNS_DOWN_COLUMNS,
} ScRunOrder;

typedef struct
{
  int width, height;
  ScRunOrder order;
} ScRunGrid;

/* In COCO's compressed text. */
char *sc_runs_encode (const ScRegion *region, ScRunGrid grid);
/* Both replace *region, and return FALSE unless the runs fill the grid exactly. */
gboolean sc_runs_decode (const char *text, ScRunGrid grid, ScRegion **region);
gboolean sc_runs_to_region (const int *lengths, guint count, ScRunGrid grid, ScRegion **region);
