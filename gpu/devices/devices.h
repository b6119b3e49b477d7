/* Finding and opening devices. */
#pragma once

#include "gpu/core/device.h"

G_BEGIN_DECLS

typedef enum
{
  SC_DEVICE_AUTO,
  SC_DEVICE_CPU,
  SC_DEVICE_CUDA,
} ScDeviceChoice;

/* Returns an array of ScDeviceInfo: the GPUs, then the CPU. Without a GPU, `why_no_gpu` is set. */
GArray *sc_device_list (GError **why_no_gpu);

/* With SC_DEVICE_AUTO this cannot fail: `error` then says why the result is the CPU. */
ScDevice *sc_device_open (ScDeviceChoice choice, GError **error);
/* 0 threads means SEEDCUT_THREADS, or else one a processor. */
ScDevice *sc_device_open_cpu (int threads);
G_END_DECLS
