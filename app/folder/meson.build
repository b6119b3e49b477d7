app_sources += files(
  'catalog.c',
  'jobs.c',
  'listing.c',
  'orphans.c',
  'scan.c',
  'shelf.c',
)
