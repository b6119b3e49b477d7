/* Shares work on a grid's pixels among the CPU's threads, a tile at a time.
 *
 * No two tiles that touch are visited at once, so a visit may read and write the pixels round its
 * tile. What it cannot finish there, it leaves as errands for the tiles that own those pixels. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/core/portable.h"
#include "gpu/core/watch.h"

#define SC_ROTA_TILE 64

/* A pixel's y in the upper half, and its x in the lower. */
typedef uint32_t ScSpot;

typedef struct
{
  ScSpot spot;
  int32_t rank; /* the lowest comes first */
} ScErrand;

typedef struct
{
  int tile;
  ScRect area;
  gboolean is_first; /* to this tile in this run */
  GArray *errands;   /* of ScErrand */
  GArray *left;      /* the same, for other tiles */

  /*< private >*/
  GArray *spare;
} ScVisit;

typedef void (*ScVisitFunc) (void *data, ScVisit *visit);

typedef struct ScRota ScRota;

ScRota *sc_rota_new (ScDevice *device, int width, int height);
void sc_rota_free (ScRota *rota);

/* Tiles are numbered in rows. */
int sc_rota_count_tiles (const ScRota *rota);
ScRect sc_rota_get_area (const ScRota *rota, int tile);
/* Lists the tile and those that touch it, and returns how many they are. */
int sc_rota_list_around (const ScRota *rota, int tile, int around[9]);

/* Asks for a visit in the next run. */
void sc_rota_want (ScRota *rota, int tile, int32_t rank);
/* Visits until no tile is wanted. Returns FALSE if cancelled or if the device has failed. */
gboolean sc_rota_run (ScRota *rota, ScVisitFunc func, void *data, const ScWatch *watch);

void sc_visit_sort_errands (ScVisit *visit);

SC_INLINE ScSpot
sc_spot (int x, int y)
{
  return ((ScSpot) y << 16) + (ScSpot) x;
}

SC_INLINE int
sc_spot_x (ScSpot spot)
{
  return (int) (spot & 0xffff);
}

SC_INLINE int
sc_spot_y (ScSpot spot)
{
  return (int) (spot >> 16);
}

SC_INLINE gboolean
sc_spots_share_tile (ScSpot one, ScSpot other)
{
  return ((one ^ other) & ~sc_spot (SC_ROTA_TILE - 1, SC_ROTA_TILE - 1)) == 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScRota, sc_rota_free)
