app_sources += files(
  'autosave.c',
  
  'errand.c',
  'import.c',
  'keeper.c',
  'local-file.c',
  'objects.c',
  'session.c',
  'source.c',
  'step.c',
  'store.c',
  'tool.c',
  'tour.c',
  'workspace.c',
)
