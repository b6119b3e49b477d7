app_sources += files(
  'jobs.c',
  'listing.c',
  'orphans.c',
  'shelf.c',
)
