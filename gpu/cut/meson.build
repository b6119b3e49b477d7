gpu_sources += files(
  'box.c',
  'cut.c',
  'energy-cpu.c',
  'geodesic-cpu.c',
  'graph.c',
  'parts-cpu.c',
)
kernels += files(
  'energy-cuda.cu',
  'parts-cuda.cu',
)
