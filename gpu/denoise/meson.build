gpu_sources += files(
  'dct-cpu.c',
  'dct.c',
  'denoise.c',
  'flow-cpu.c',
  'flow.c',
  'methods.c',
  'noise-cpu.c',
  'noise.c',
  'tv-cpu.c',
  'tv.c',
)
kernels += files(
  'dct-cuda.cu',
  'flow-cuda.cu',
  'noise-cuda.cu',
  'tv-cuda.cu',
)
