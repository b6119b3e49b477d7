gpu_sources += files(
  'bm3d-cpu.c',
  'bm3d.c',
  'filter-cpu.c',
  'match-cpu.c',
  'tables.c',
)
kernels += files('bm3d-cuda.cu')
