gpu_sources += files(
  'basins.c',
  'clump.c',
  'field.c',
  'finder.c',
  'lesson.c',
  'likeness.c',
)
