gpu_sources += files(
  'histogram-cpu.c',
  'histogram.c',
  'kmeans.c',
  'nearest-cpu.c',
  'paint.c',
  'palette-cpu.c',
  'points.c',
)
kernels += files(
  'histogram-cuda.cu',
  'nearest-cuda.cu',
  'palette-cuda.cu',
)
