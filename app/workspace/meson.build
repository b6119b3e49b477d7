app_sources += files(
  'autosave.c',
  'folder.c',
  'import.c',
  'local-file.c',
  'objects.c',
  'session.c',
  'source.c',
  'step.c',
  'store.c',
  'tool.c',
  'workspace.c',
)
