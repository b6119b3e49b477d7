gpu_sources += files(
  'intensity.c',
  'shape.c',
)
