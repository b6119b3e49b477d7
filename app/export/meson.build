app_sources += files(
  'channels.c',
  'export-task.c',
  'export.c',
  'hidden.c',
  'labelling.c',
  'losses.c',
  'other-channels.c',
  'picture.c',
  'spec.c',
)
