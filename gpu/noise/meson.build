gpu_sources += files(
  'floor.c',
  'hot-pixels.c',
  'noise-cpu.c',
  'noise.c',
  'profile-fit.c',
  'profile.c',
  'quantile.c',
  'survey.c',
)
kernels += files('noise-cuda.cu')
