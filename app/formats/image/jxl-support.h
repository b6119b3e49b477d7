/* What reading and writing JPEG XL share. */

#pragma once

#include <jxl/thread_parallel_runner.h>
#include <jxl/types.h>

#include "gpu/pixels/pixels.h"

typedef void ScJxlRunner;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScJxlRunner, JxlThreadParallelRunnerDestroy)

static inline ScJxlRunner *
sc_jxl_runner_new (void)
{
  return JxlThreadParallelRunnerCreate (NULL, g_get_num_processors ());
}

static inline JxlPixelFormat
sc_jxl_pixel_format (const ScSampleFormat *format)
{
  static const JxlDataType types[] = { JXL_TYPE_UINT8, JXL_TYPE_UINT16, JXL_TYPE_FLOAT };

  return (JxlPixelFormat){ format->colors + format->has_alpha, types[format->type],
                           JXL_NATIVE_ENDIAN };
}
