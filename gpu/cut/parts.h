/* Connected parts of a mask. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/core/portable.h"
#include "gpu/cut/seeds.h"

G_BEGIN_DECLS

/* Flips every part of one side of the mask that nothing anchors. Object parts are 8-connected and
 * anchored by object seeds. Background parts are 4-connected, and anchored by background seeds and
 * by the frame, so flipping them fills holes. */
typedef struct
{
  int width, height;
  ScSeed side;
  const uint8_t *seeds;
  uint8_t *mask;
} ScPartsJob;

struct ScPartsOps
{
  void (*flip_loose) (ScDevice *device, const ScPartsJob *job);
};

extern const ScPartsOps sc_parts_ops_cpu;
extern const ScPartsOps sc_parts_ops_cuda;

SC_INLINE uint8_t
sc_parts_value (const ScPartsJob *job)
{
  return job->side == SC_SEED_OBJECT ? 255 : 0;
}

SC_INLINE int
sc_parts_is_anchor (const ScPartsJob *job, int x, int y)
{
  return (job->seeds[sc_index (x, y, job->width)] & job->side) != 0
         || (job->side == SC_SEED_BACKGROUND
             && !sc_inside (x - 1, y - 1, job->width - 2, job->height - 2));
}

G_END_DECLS
