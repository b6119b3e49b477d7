app_sources += files(
  'coco.c',
  'fill.c',
  'labelme.c',
  'outline.c',
  'set.c',
  'shape.c',
  'voc-masks.c',
  'voc.c',
  'yolo.c',
)
app_dependencies += dependency('yaml-0.1')
