app_sources += files(
  'binder.c',
  'channels.c',
  'export-task.c',
  'export.c',
  'hidden.c',
  'labelling.c',
  'losses.c',
  'other-channels.c',
  'picture.c',
  'sheet.c',
  'spec.c',
)
