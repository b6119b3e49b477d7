gpu_sources += files(
  'layer.c',
  'view-cpu.c',
  'view.c',
)
kernels += files(
  'view-cuda.cu',
)
