#pragma once

#include "gpu/maxflow/maxflow.h"

/* Tries the flow that is there, then that of a coarser grid, and at last the CPU, which only stalls
 * in a trial. Returns FALSE if cancelled or if the device fails. */
gboolean sc_maxflow_solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch,
                           int64_t *value);
