gpu_sources += files(
  'forest.c',
  'maxflow-cpu.c',
  'maxflow.c',
  'preflow.c',
  'relabel.c',
  'rota.c',
)
kernels += files(
  'maxflow-cuda.cu',
)
