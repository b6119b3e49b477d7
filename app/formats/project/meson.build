app_sources += files(
  'members.c',
  'object-read.c',
  'object-write.c',
  'open.c',
  'project-read.c',
  'project-write.c',
  'search-members.c',
  'summary.c',
)
