gpu_sources += files(
  'block-cache.c',
  'buffer.c',
  'cpu.c',
  'device.c',
  'host-memory.c',
  'pacer.c',
  'pool.c',
)
kernels += files(
  'cuda.cu',
)
