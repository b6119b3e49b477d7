gpu_sources += files(
  'cpu-backend.c',
  'devices.c',
)
kernels += files(
  'cuda-backend.cu',
  'interop-cuda.cu',
)
