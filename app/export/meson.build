app_sources += files(
  'channels.c',
  'export-task.c',
  'export.c',
  'hidden.c',
  'labelling.c',
  'losses.c',
  'picture.c',
  'spec.c',
)
