gpu_sources += files(
  'claims.c',
  'labels.c',
  'raster-cpu.c',
  'raster.c',
  'region.c',
)
kernels += files(
  'raster-cuda.cu',
)
