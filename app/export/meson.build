app_sources += files(
  'export-task.c',
  'export.c',
  'labelling.c',
  'picture.c',
  'spec.c',
)
