app_sources += files(
  'decode-heif.c',
  'decode-vips.c',
  'decode.c',
  'encode.c',
  'exif.c',
  'gif-writer.c',
  'jpeg-writer.c',
  'png-writer.c',
  'profile.c',
  'signature.c',
  'vips-support.c',
  'webp-writer.c',
)
app_dependencies += [
  dependency('vips', version: '>= 8.14'), dependency('libpng'), dependency('lcms2'),
  dependency('libjpeg'), dependency('libwebpmux'), dependency('libwebp'), dependency('libexif'),
  cc.find_library('gif', has_headers: 'gif_lib.h'), libheif,
]
