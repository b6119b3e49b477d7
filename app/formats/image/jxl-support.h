/* What reading and writing JPEG XL share. */

#pragma once

#include <jxl/thread_parallel_runner.h>
#include <jxl/types.h>

#include "app/document/image.h"
#include "gpu/core/host-memory.h"

#define SC_JXL_MOST_THREADS 8
#define SC_JXL_BYTES_A_THREAD (16 << 20)

typedef void ScJxlRunner;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScJxlRunner, JxlThreadParallelRunnerDestroy)

/* libjxl aborts when memory runs out, so this asks first, and returns NULL if there is too little.
 */
static inline ScJxlRunner *
sc_jxl_runner_new (const ScImage *image, gsize bytes_a_sample)
{
  gsize n_threads = MIN (g_get_num_processors (), SC_JXL_MOST_THREADS),
        n_samples = g_bytes_get_size (image->samples) / sc_sample_size (image->format.type);

  return sc_host_can_spare (n_samples * bytes_a_sample + n_threads * SC_JXL_BYTES_A_THREAD)
             ? JxlThreadParallelRunnerCreate (NULL, n_threads)
             : NULL;
}

static inline JxlPixelFormat
sc_jxl_pixel_format (const ScSampleFormat *format)
{
  static const JxlDataType types[] = { JXL_TYPE_UINT8, JXL_TYPE_UINT16, JXL_TYPE_FLOAT };

  return (JxlPixelFormat){ format->colors + format->has_alpha, types[format->type],
                           JXL_NATIVE_ENDIAN };
}
