/* Push-relabel on the CPU's threads. It is slower than the search trees on photos, but many times
 * faster where much flow has far to go, as across a flat area or at a high smoothness. */
#pragma once

#include "gpu/maxflow/maxflow.h"

/* The flow must be within the capacities. It never stalls. */
ScSolveStatus sc_preflow_solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch,
                                int64_t *value);
