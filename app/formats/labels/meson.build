app_sources += files(
  'coco.c',
  'marks.c',
  'png-indices.c',
)
