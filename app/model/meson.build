app_sources += files(
  'advice.c',
  'cache.c',
  'dialogue.c',
  'download-task.c',
  'download.c',
  'embedder.c',
  'encoding.c',
  'installer.c',
  'partial.c',
  'safetensors.c',
  'shared-adviser.c',
  'store.c',
)
app_dependencies += dependency('libsoup-3.0')
