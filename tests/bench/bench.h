/* What the parts of seedcut-bench share. Each part checks its results before it reports a time. */
#pragma once

#include <json-glib/json-glib.h>

#include "tests/support/support.h"

typedef struct
{
  ScDevice *device;
  gboolean with_peers;
  JsonArray *rows;
  const char *subjects; /* a regular expression; NULL for all */
  gboolean failed;
  double copy_bandwidth; /* in bytes a millisecond, read and written; 0 until it is needed */
} ScBench;

extern const char *const sc_large_photos[4];

typedef void (*ScSubjectFunc) (ScBench *bench, const char *name, ScDocument *scribbled);

/* The large photos and the everyday pictures, and some at 24 MP. */
void sc_bench_on_subjects (ScBench *bench, ScSubjectFunc measure);
gboolean sc_bench_wants_subject (const ScBench *bench, const char *name);
ScDocument *sc_bench_enlarge_photo (const char *name);

GArray *sc_bench_new_samples (void);
double sc_bench_milliseconds_since (gint64 start);

/* Sorts `milliseconds`, an array of double, and reports its median and 95th percentile. `peer` is
 * the peer's time in the same run, or 0. */
void sc_bench_report (ScBench *bench, const char *measure, const char *subject,
                      GArray *milliseconds, double peer);
/* For a streaming kernel: adds `bytes` a run as a share of the device's copy bandwidth. */
void sc_bench_report_streaming (ScBench *bench, const char *measure, const char *subject,
                                GArray *milliseconds, double bytes);
/* The peaks of our buffers since sc_take_peak_bytes(), and of all that the card holds. */
void sc_bench_report_memory (ScBench *bench, const char *measure, const char *subject,
                             const ScDocument *document, double milliseconds);
void sc_bench_add_sample (GArray *samples, double milliseconds);
/* Says so, too. */
gboolean sc_bench_skips_on_cpu (const ScBench *bench, const char *part);
void sc_bench_check (ScBench *bench, gboolean correct, const char *measure, const char *subject);

/* The milliseconds that a Python module prints, or 0 without peers. */
double sc_bench_time_peer (ScBench *bench, const char *script, const char *input);

void sc_bench_network (ScBench *bench);
void sc_bench_maxflow (ScBench *bench);
void sc_bench_hard_cases (ScBench *bench);
void sc_bench_denoise (ScBench *bench);
void sc_bench_palette (ScBench *bench);
void sc_bench_edge (ScBench *bench);
void sc_bench_interaction (ScBench *bench);
void sc_bench_objects (ScBench *bench);
void sc_bench_slider (ScBench *bench);
void sc_bench_select (ScBench *bench);
void sc_bench_window (ScBench *bench);
void sc_bench_launches (ScBench *bench);
void sc_bench_memory (ScBench *bench);
void sc_bench_folder (ScBench *bench);
void sc_bench_batch (ScBench *bench);
void sc_bench_count (ScBench *bench);
void sc_bench_grabcut (ScBench *bench);
