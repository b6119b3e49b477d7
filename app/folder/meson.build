app_sources += files(
  'listing.c',
  'shelf.c',
)
