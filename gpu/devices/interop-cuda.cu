#include "gpu/devices/interop.h"

/* Before cuda_gl_interop.h, which would bring in GL/gl.h. */
#include <epoxy/gl.h>

#include <cuda_gl_interop.h>

#include "gpu/core/cuda.cuh"

struct ScInterop
{
  ScDevice *device; /* its own queue, so that a failure here fails no computation */
  cudaGraphicsResource_t texture;
  ScBuffer *frame_in_flight;
};

ScInterop *
sc_interop_new (const ScDevice *device, unsigned texture, GError **error)
{
  ScInterop *interop = g_new0 (ScInterop, 1);

  interop->device = sc_device_open_sibling (device, SC_PRIORITY_DISPLAY);
  if (!sc_cuda_check (interop->device,
                      cudaGraphicsGLRegisterImage (&interop->texture, texture, GL_TEXTURE_2D,
                                                   cudaGraphicsRegisterFlagsWriteDiscard),
                      "cudaGraphicsGLRegisterImage"))
    interop->texture = nullptr;
  if (!sc_device_finish (interop->device, error))
    g_clear_pointer (&interop, sc_interop_free);
  return interop;
}

void
sc_interop_free (ScInterop *interop)
{
  sc_device_finish (interop->device, nullptr);
  if (interop->texture != nullptr)
    cudaGraphicsUnregisterResource (interop->texture);
  sc_buffer_unref (interop->frame_in_flight);
  sc_device_unref (interop->device);
  g_free (interop);
}

gboolean
sc_interop_copy (ScInterop *interop, ScBuffer *frame, GError **error)
{
  ScDevice *device = interop->device;
  cudaStream_t stream = sc_cuda_stream (device);
  size_t pitch = (size_t) frame->width * frame->channels;
  cudaArray_t array = nullptr;

  /* The last copy was queued a whole frame ago, so this does not wait in practice. */
  if (!sc_device_finish (device, error))
    return FALSE;
  sc_buffer_take (&interop->frame_in_flight, sc_buffer_ref (frame));

  if (sc_cuda_check (device, cudaGraphicsMapResources (1, &interop->texture, stream),
                     "cudaGraphicsMapResources"))
    {
      if (sc_cuda_check (device,
                         cudaGraphicsSubResourceGetMappedArray (&array, interop->texture, 0, 0),
                         "cudaGraphicsSubResourceGetMappedArray"))
        sc_cuda_check (device,
                       cudaMemcpy2DToArrayAsync (array, 0, 0, frame->data, pitch, pitch,
                                                 frame->height, cudaMemcpyDeviceToDevice, stream),
                       "cudaMemcpy2DToArray");
      sc_cuda_check (device, cudaGraphicsUnmapResources (1, &interop->texture, stream),
                     "cudaGraphicsUnmapResources");
    }
  return !sc_device_failed (device) || sc_device_finish (device, error);
}
