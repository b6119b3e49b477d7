/* libmaxflow, as the reference for our solvers. It is GPL, so only tests and benchmarks link it. */
#pragma once

#include "gpu/maxflow/maxflow.h"

G_BEGIN_DECLS

/* The job is in host memory, and its flow is not used. Returns the flow value. `seconds`, which may
 * be NULL, receives the time of the solve without that of building the graph. */
int64_t sc_oracle_solve (const ScMaxflowJob *job, double *seconds);

G_END_DECLS
