app_sources += files(
  'adopt.c',
  'load.c',
  'match.c',
  'namer.c',
  'run.c',
  'walk.c',
  'writer.c',
)
