gpu_sources += files(
  'backing.c',
  'finish-cpu.c',
  'resample.c',
)
kernels += files(
  'finish-cuda.cu',
)
