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
  /* Hints that only change the speed. */
  gboolean mostly_object; /* much of the grid is pulled to the object */
  gboolean is_cold;       /* there is no flow yet */
  gboolean is_trial;      /* stall early, since a start from a coarser grid can follow */
  gboolean flow_fits;     /* the capacities, so that it needs no clipping */
} ScMaxflowJob;

typedef struct
{
  int width, height; /* of the coarse grid */
  ScMaxflowJob fine;
  int32_t *terminal;
  ScEdges *capacity;
} ScReduceGraphJob;

typedef struct
{
  int width, height; /* half of the columns, and all rows */
  ScMaxflowJob graph;
  int color; /* 0 or 1 */
} ScSpreadFlowJob;

typedef struct
{
  int width, height; /* of the coarse grid */
  const ScEdges *flow;
  ScMaxflowJob fine;
} ScEnlargeFlowJob;

/* One pass over tiles, each of which is evened out on its own. */
typedef struct
{
  ScMaxflowJob graph;
  gboolean is_staggered; /* by half a tile */
  int bold_sweeps, calm_sweeps;
} ScEvenOutJob;

/* What a start from coarser grids does on one of them, in this order. */
typedef struct
{
  gboolean is_solved;
  int passes, bold_sweeps, calm_sweeps; /* of evening out */
  int spreading_sweeps;
} ScLevelPlan;

#define SC_PLANNED_LEVELS 4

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
  void (*reduce_graph) (ScDevice *device, const ScReduceGraphJob *job);
  void (*spread_flow) (ScDevice *device, const ScSpreadFlowJob *job);
  void (*enlarge_flow) (ScDevice *device, const ScEnlargeFlowJob *job);
  void (*even_out) (ScDevice *device, const ScEvenOutJob *job); /* NULL if no plan has passes */
  /* From the full grid down. The last holds for all smaller ones. */
  ScLevelPlan plans[SC_PLANNED_LEVELS];
};

extern const ScMaxflowOps sc_maxflow_ops_cpu;
extern const ScMaxflowOps sc_maxflow_ops_cuda;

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
