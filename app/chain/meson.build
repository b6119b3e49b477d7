app_sources += files(
  'notifier.c',
  'pipeline.c',
  'renderer.c',
  'result.c',
  'seed-plane.c',
  'stage-colors.c',
  'stage-cut.c',
  'stage-denoise.c',
  'stage-edge.c',
  'worker.c',
)
