/* What the steps of one sc_edge_refine() share at one size of the image. */
#pragma once

#include "gpu/core/watch.h"
#include "gpu/matte/matte-ops.h"

typedef struct
{
  ScDevice *device;
  const ScMatteOps *ops;
  const ScWatch *watch;
  GPtrArray *scratch;

  int width, height;
  ScPlanes image;
  ScSides sides;
  const uint8_t *seeds, *hints; /* may be NULL */
  gboolean is_all_hinted;
  int reach; /* of the band, from the cut */
} ScEdgeRun;

/* The memory lives as long as the run. */
static inline void *
sc_edge_scratch (const ScEdgeRun *run, int width, int height, ScElement element)
{
  ScBuffer *buffer = sc_buffer_new (run->device, width, height, 1, element);

  g_ptr_array_add (run->scratch, buffer);
  return buffer->data;
}

static inline ScCells
sc_edge_new_cells (const ScEdgeRun *run, int across, int down)
{
  return (ScCells){ sc_edge_scratch (run, across, down, SC_ELEMENT (float)), across, down };
}

/* For between steps. A GPU is through many of them sooner than it could be asked after each. */
static inline gboolean
sc_edge_proceed (const ScEdgeRun *run)
{
  return !sc_device_is_cpu (run->device) || sc_watch_proceed (run->watch, -1);
}
