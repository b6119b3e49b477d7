/* The state of the CPU's push-relabel, and its global relabel. */
#pragma once

#include "gpu/maxflow/maxflow.h"
#include "gpu/maxflow/rota.h"

/* A drain is a pixel that can still send flow to the background. A pixel's height is at most the
 * length of its shortest way to one, or SC_DEAD. */
#define SC_DEAD INT32_MAX

/* A step into another tile is this much longer, which keeps excess from turning back. */
#define SC_TOLL 32

#define SC_ROTA_TILE_PIXELS (SC_ROTA_TILE * SC_ROTA_TILE)

typedef struct
{
  gboolean has_drain, all_drains, all_dead;
  gboolean is_changed; /* since the last relabel */
  int32_t highest;     /* of the pixels with excess that reach a drain; 0 for none */
  int32_t rises_left;
} ScPreflowTile;

typedef struct
{
  ScDevice *device;
  ScMaxflowJob graph;
  ScRota *rota;
  ScPreflowTile *tiles;

  /* These have a cell for each pixel, and a margin of one. */
  int pitch;
  int32_t *height, *excess;
  uint8_t *open;    /* the directions that can carry more flow */
  uint8_t *inbound; /* those from which more can come */
} ScPreflow;

/* Makes the heights exact, and the tiles' summaries. Returns FALSE if cancelled. */
gboolean sc_preflow_relabel (ScPreflow *preflow, const ScWatch *watch);

SC_INLINE ptrdiff_t
sc_preflow_cell (const ScPreflow *preflow, ScSpot spot)
{
  return sc_index (sc_spot_x (spot), sc_spot_y (spot), preflow->pitch);
}

SC_INLINE ptrdiff_t
sc_preflow_step (const ScPreflow *preflow, int direction)
{
  return sc_index (sc_direction_x (direction), sc_direction_y (direction), preflow->pitch);
}

SC_INLINE ScSpot
sc_spot_beside (ScSpot spot, int direction)
{
  return spot + sc_spot (sc_direction_x (direction), sc_direction_y (direction));
}
