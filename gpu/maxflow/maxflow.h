/* Exact minimum cuts on the 8-connected pixel grid.
 *
 * The answer is the largest optimal object: every pixel that cannot reach the background terminal
 * in the final residual graph. It is unique, so all solvers and all warm starts agree on it.
 *
 * A solver's only lasting state is the flow on the edges. Any flow is a valid start (Kohli and
 * Torr): it is clipped to the capacities, and what a pixel then gains or lacks is its excess. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/core/portable.h"
#include "gpu/core/watch.h"

G_BEGIN_DECLS

/* Directions run clockwise from east. A pixel stores the edges of its first four. */
#define SC_DIRECTIONS 8
#define SC_STORED_EDGES 4

/* Below these, no excess overflows 32 bits. */
#define SC_MAX_TERMINAL (1 << 26)
#define SC_MAX_CAPACITY (SC_MAX_TERMINAL >> 4)

typedef struct __attribute__ ((aligned (16)))
{
  int32_t to[SC_STORED_EDGES];
} ScEdges;

typedef struct
{
  int width, height;
  const int32_t *terminal; /* positive pulls towards the object */
  const ScEdges *capacity; /* the same both ways; 0 on edges that leave the grid */
  ScEdges *flow;           /* in and out; valid after a cancellation too */
  uint8_t *mask;           /* out: 255 for the object, else 0 */
  /* A hint that only changes the speed: much of the grid is pulled to the object. */
  gboolean mostly_object;
} ScMaxflowJob;

typedef enum
{
  SC_SOLVE_DONE,
  SC_SOLVE_STOPPED, /* cancelled, or the device failed */
  SC_SOLVE_STALLED, /* the graph does not suit this solver */
} ScSolveStatus;

struct ScMaxflowOps
{
  ScSolveStatus (*solve) (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch,
                          int64_t *value);
};

extern const ScMaxflowOps sc_maxflow_ops_cpu;
extern const ScMaxflowOps sc_maxflow_ops_cuda;

/* Solves on the device, and hands a stalled solve to the CPU solver, which never stalls. Returns
 * FALSE if cancelled or if the device fails. */
gboolean sc_maxflow_solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch,
                           int64_t *value);

/* Tables of two bits a direction, so that a direction known only at run time costs no branch. */
SC_INLINE int
sc_direction_x (int direction)
{
  return (0x901a >> 2 * direction & 3) - 1;
}

SC_INLINE int
sc_direction_y (int direction)
{
  return (0x01a9 >> 2 * direction & 3) - 1;
}

SC_INLINE int
sc_opposite (int direction)
{
  return direction ^ 4;
}

G_END_DECLS
