/* An image's colours as weighted points, and starting centres for every k. */
#pragma once

#include "gpu/palette/palette-ops.h"

/* Cluster `parent` becomes two: itself and a new last one. */
typedef struct
{
  int parent;
  float centres[2][3];
} ScSplit;

typedef struct
{
  int count;
  gboolean exact; /* each point is one distinct colour */
  ScPoint *host;
  ScBuffer *buffer; /* the same on the device */
  float low[3], high[3];

  /*< private >*/
  int n_splits;
  ScSplit splits[SC_MAX_COLORS];
} ScPoints;

/* Has no points if nothing is visible or if the device fails. */
ScPoints *sc_points_new (const ScPaletteRequest *request);
void sc_points_free (ScPoints *points);

/* Gives up to k centres, and returns how many. */
int sc_points_seed (const ScPoints *points, int k, float centres[][3]);
