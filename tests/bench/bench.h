/* What the parts of seedcut-bench share. Each part checks its results before it reports a time. */
#pragma once

#include <json-glib/json-glib.h>

#include "tests/support/support.h"

typedef struct
{
  ScDevice *device;
  gboolean with_peers;
  JsonArray *rows;
  gboolean failed;
} ScBench;

extern const char *const sc_large_photos[4];

GArray *sc_bench_new_samples (void);
double sc_bench_milliseconds_since (gint64 start);

/* Reports the median and the 95th percentile of `milliseconds`, an array of double. `peer` is the
 * peer's time in the same run, or 0. */
void sc_bench_report (ScBench *bench, const char *measure, const char *subject,
                      GArray *milliseconds, double peer);
void sc_bench_check (ScBench *bench, gboolean correct, const char *measure, const char *subject);

void sc_bench_maxflow (ScBench *bench);
void sc_bench_hard_cases (ScBench *bench);
