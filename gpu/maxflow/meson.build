gpu_sources += files(
  'forest.c',
  'heights.c',
  'maxflow-cpu.c',
  'preflow.c',
  'pyramid.c',
  'rota.c',
  'solve.c',
)
kernels += files(
  'maxflow-cuda.cu',
)
