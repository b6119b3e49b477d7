app_sources += files(
  'auto-params.c',
  'document.c',
  'history.c',
  'image.c',
  'param-table.c',
  'params.c',
  'stroke.c',
)
