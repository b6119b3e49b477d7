app_sources += files(
  'cache.c',
  'download-task.c',
  'download.c',
  'partial.c',
  'safetensors.c',
  'store.c',
)
app_dependencies += dependency('libsoup-3.0')
