app_sources += files(
  'look-members.c',
  'members.c',
  'object-read.c',
  'object-write.c',
  'open.c',
  'project-read.c',
  'project-write.c',
  'search-members.c',
  'summary.c',
)
