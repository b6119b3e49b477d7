gpu_sources += files(
  'forest.c',
  'heights.c',
  'maxflow-cpu.c',
  'maxflow.c',
  'preflow.c',
  'pyramid.c',
  'rota.c',
)
kernels += files(
  'maxflow-cuda.cu',
)
