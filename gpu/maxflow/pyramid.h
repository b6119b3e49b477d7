#pragma once

#include "gpu/maxflow/maxflow.h"

gboolean sc_pyramid_is_worthwhile (const ScMaxflowJob *job);

/* Replaces the job's flow with one from ever coarser grids. Returns FALSE if cancelled or if the
 * device fails. */
gboolean sc_pyramid_start (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch);
