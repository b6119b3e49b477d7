app_sources += files(
  'open.c',
  'project-read.c',
  'project-write.c',
)
