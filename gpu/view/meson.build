gpu_sources += files(
  'layer.c',
  'objects.c',
  'tone.c',
  'view-cpu.c',
  'view.c',
)
kernels += files(
  'view-cuda.cu',
)
