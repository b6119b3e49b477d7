gpu_sources += files(
  'band.c',
  'fringe.c',
  'matte-cpu.c',
  'matte.c',
  'outline.c',
  'scale.c',
  'solve.c',
  'stems.c',
)
kernels += files(
  'matte-cuda.cu',
)
