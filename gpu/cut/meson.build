gpu_sources += files(
  'box.c',
  'cut.c',
  'energy-cpu.c',
  'evidence.c',
  'features-cpu.c',
  'features.c',
  'geodesic-cpu.c',
  'graph.c',
  'guide.c',
  'parts-cpu.c',
)
kernels += files(
  'energy-cuda.cu',
  'parts-cuda.cu',
)
