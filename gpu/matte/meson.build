gpu_sources += files(
  'matte-cpu.c',
  'matte.c',
)
kernels += files(
  'matte-cuda.cu',
)
