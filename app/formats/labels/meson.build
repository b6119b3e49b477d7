app_sources += files(
  'class-file.c',
  'coco.c',
  'id-plane.c',
  'layer-file.c',
  'mask-file.c',
  'objects-file.c',
  'png-indices.c',
  'runs.c',
  'stroke-file.c',
  'trimap-file.c',
)
