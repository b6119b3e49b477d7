app_sources = files(
  'camera.c',
  'chain/export.c',
  'chain/notifier.c',
  'chain/pipeline.c',
  'chain/renderer.c',
  'chain/result.c',
  'chain/seed-plane.c',
  'chain/stage-cut.c',
  'chain/worker.c',
  'document/document.c',
  'document/history.c',
  'document/image.c',
  'document/params.c',
  'document/stroke.c',
  'error.c',
  'files/decode.c',
  'files/encode.c',
  'files/io.c',
  'files/marks.c',
  'files/png-indices.c',
  'files/png-writer.c',
  'files/profile.c',
  'init.c',
  'session.c',
)

# Everything but the widgets, shared by both programs and the tests.
core_library = shared_library('seedcut', gpu_sources, app_sources,
  include_directories: root_include,
  dependencies: [
    gpu_dependencies, gio, json_glib,
    dependency('vips', version: '>= 8.14'), dependency('libpng'), dependency('lcms2'),
  ],
  c_args: '-fno-semantic-interposition',
  install: true,
  install_dir: private_libdir,
)
core = declare_dependency(
  link_with: core_library,
  include_directories: root_include,
  dependencies: [gio, json_glib, libm],
)

seedcut_cli = executable('seedcut-cli', files('cli/main.c', 'cli/options.c', 'cli/report.c'),
  dependencies: core,
  install: true,
  install_rpath: private_libdir,
)
