app_sources += files(
  'io.c',
  'json.c',
  'outputs.c',
  'text.c',
)
