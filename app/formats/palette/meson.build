app_sources += files(
  'palette-file.c',
)
