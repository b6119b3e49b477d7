gpu_sources += files(
  'despeckle.c',
  'histogram-cpu.c',
  'histogram.c',
  'islands.c',
  'kmeans.c',
  'nearest-cpu.c',
  'paint.c',
  'palette-cpu.c',
  'points.c',
  'recolor.c',
)
kernels += files(
  'histogram-cuda.cu',
  'nearest-cuda.cu',
  'palette-cuda.cu',
)
