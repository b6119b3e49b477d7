gpu_sources += files(
  'adviser.c',
  'change.c',
  'decoder-layers.c',
  'decoder.c',
  'embedding.c',
  'encoder-layers.c',
  'encoder.c',
  'layers.c',
  'marks.c',
  'tokens.c',
  'weights.c',
)
