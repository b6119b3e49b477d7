/* The tables that the two back ends fill. */
#pragma once

#include "gpu/core/device.h"

G_BEGIN_DECLS

extern const ScBackend sc_backend_cpu;
extern const ScBackend sc_backend_cuda; /* only in builds with SC_HAVE_CUDA */

/* 0 threads means SEEDCUT_THREADS, or else one a processor. */
ScDeviceInfo sc_cpu_describe (int threads);
ScDevice *sc_cpu_open_host (void);

G_END_DECLS
