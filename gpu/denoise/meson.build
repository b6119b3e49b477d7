gpu_sources += files(
  'dct-cpu.c',
  'dct.c',
  'denoise.c',
  'flow-cpu.c',
  'noise.c',
  'tv-cpu.c',
)
kernels += files(
  'dct-cuda.cu',
  'flow-cuda.cu',
  'tv-cuda.cu',
)
