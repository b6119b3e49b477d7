app_sources += files(
  'cursor.c',
  'io.c',
  'json.c',
  'outputs.c',
  'text.c',
)
