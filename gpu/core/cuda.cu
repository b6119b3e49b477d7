#include "config.h"

#include "gpu/core/cuda.cuh"

#include <glib/gi18n-lib.h>

bool
sc_cuda_check (ScDevice *device, cudaError_t status, const char *what)
{
  if (status == cudaSuccess)
    return true;

  /* Or the thread's next launch, on any device, would report it again. */
  cudaGetLastError ();
  sc_device_fail (device, SC_DEVICE_ERROR_FAILED, _ ("CUDA error in %s: %s"), what,
                  cudaGetErrorString (status));
  return false;
}

/* A failure here shows in the call that follows. */
void
sc_cuda_make_current (const ScDevice *device)
{
  cudaSetDevice (device->info.ordinal);
}
