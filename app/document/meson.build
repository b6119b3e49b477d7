app_sources += files(
  'auto-params.c',
  'classes.c',
  'document.c',
  'history.c',
  'image.c',
  'marks.c',
  'object.c',
  'param-table.c',
  'params.c',
  'prompts.c',
  'regroup.c',
  'stroke.c',
)
