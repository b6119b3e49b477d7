/* Matrix products on tensor cores, from cuBLASLt. The driver does not bring that library, so it is
 * loaded when it is first needed. These are entries of ScNetOps. */
#pragma once

#include "gpu/net/net-ops.h"

gboolean sc_cublas_is_usable (GError **why_not);
void *sc_cublas_open (ScDevice *device);
void sc_cublas_close (void *library);
void sc_cublas_linear (ScDevice *device, void *library, const ScLinearJob *job);
