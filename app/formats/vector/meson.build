app_sources += files(
  'bezier.c',
  'border.c',
  'path.c',
  'svg.c',
  'tracer.c',
  'trap.c',
)
