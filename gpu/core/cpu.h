/* What the CPU side of every operation builds on. */
#pragma once

#include "gpu/core/device.h"
#include "gpu/core/host-memory.h"
#include "gpu/core/pool.h"

/* Compiles a function twice and picks AVX2 at load time where the processor has it. Neither
 * version fuses multiplies with adds, so results do not depend on the processor. The loader picks
 * before ThreadSanitizer is ready. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define SC_VECTORIZED __attribute__ ((target_clones ("avx2", "default")))
#else
#define SC_VECTORIZED
#endif

/* Defines the operation `name`, which calls at (job, x, y) for job->width by job->height pixels.
 * The job is copied so that the compiler knows that no store changes it. */
#define SC_CPU_PER_PIXEL(name, Job, at)                                                            \
  SC_VECTORIZED static void name##_rows (const void *data, int first, int end)                     \
  {                                                                                                \
    const Job job = *(const Job *) data;                                                           \
    for (int y = first; y < end; y++)                                                              \
      for (int x = 0; x < job.width; x++)                                                          \
        at (&job, x, y);                                                                           \
  }                                                                                                \
  static void name (ScDevice *device, const Job *job)                                              \
  {                                                                                                \
    sc_cpu_run_rows (device, job->width, job->height, name##_rows, job);                           \
  }

/* The same for pixels that do not read what others write, which lets the loop vectorise. */
#define SC_CPU_PER_LONE_PIXEL(name, Job, at)                                                       \
  SC_VECTORIZED static void name##_rows (const void *data, int first, int end)                     \
  {                                                                                                \
    const Job job = *(const Job *) data;                                                           \
    for (int y = first; y < end; y++)                                                              \
      SC_INDEPENDENT for (int x = 0; x < job.width; x++) at (&job, x, y);                          \
  }                                                                                                \
  static void name (ScDevice *device, const Job *job)                                              \
  {                                                                                                \
    sc_cpu_run_rows (device, job->width, job->height, name##_rows, job);                           \
  }

/* Defines the operation `name`, which calls run (job, first, end) on runs of job->count items. */
#define SC_CPU_PER_RUN(name, Job, run)                                                             \
  SC_VECTORIZED static void name##_run (const void *data, int first, int end)                      \
  {                                                                                                \
    const Job job = *(const Job *) data;                                                           \
    run (&job, first, end);                                                                        \
  }                                                                                                \
  static void name (ScDevice *device, const Job *job)                                              \
  {                                                                                                \
    sc_cpu_run (device, job->count, SC_CPU_RUN_LENGTH, name##_run, job);                           \
  }

#define SC_CPU_RUN_LENGTH 8192

/* sc_pool_run() on the device's pool, unless the device has failed. */
void sc_cpu_run (ScDevice *device, int count, int chunk, ScPoolFunc func, const void *job);
/* The same over rows, in chunks that are worth waking a thread for. */
void sc_cpu_run_rows (ScDevice *device, int width, int height, ScPoolFunc func, const void *job);

/* Has all threads fault in new memory, which would slow down one thread's copy into it. */
void sc_cpu_touch_pages (ScDevice *device, void *data, gsize size);
