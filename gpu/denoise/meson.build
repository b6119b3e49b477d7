gpu_sources += files(
  'bm3d.c',
  'dct-cpu.c',
  'dct.c',
  'denoise.c',
  'flow-cpu.c',
  'flow.c',
  'methods.c',
  'split.c',
  'tv-cpu.c',
  'tv.c',
)
kernels += files(
  'dct-cuda.cu',
  'flow-cuda.cu',
  'tv-cuda.cu',
)
