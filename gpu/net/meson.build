gpu_sources += files(
  'attention-cpu.c',
  'net-cpu.c',
  'net.c',
  'product-cpu.c',
  'tensor-table.c',
)
kernels += files(
  'linear-cuda.cu',
  'net-cuda.cu',
)
gpu_dependencies += [cc.find_library('dnnl', has_headers: 'dnnl.h'), cc.find_library('gomp')]
