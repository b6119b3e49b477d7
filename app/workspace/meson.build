app_sources += files(
  'folder.c',
  'session.c',
  'store.c',
)
