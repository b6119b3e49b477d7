gpu_sources += files(
  'pixels-cpu.c',
  'pixels.c',
)
kernels += files(
  'pixels-cuda.cu',
)
