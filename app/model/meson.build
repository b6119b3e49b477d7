app_sources += files(
  'advice.c',
  'cache.c',
  'download-task.c',
  'download.c',
  'embedder.c',
  'encoding.c',
  'installer.c',
  'partial.c',
  'safetensors.c',
  'store.c',
)
app_dependencies += dependency('libsoup-3.0')
