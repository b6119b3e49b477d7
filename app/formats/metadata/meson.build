app_sources += files(
  '../../document/metadata.c',
  'carry.c',
  'exif.c',
  'iptc.c',
  'png-text.c',
  'xmp.c',
)
app_dependencies += [dependency('libexif'), dependency('libxml-2.0', include_type: 'system')]
