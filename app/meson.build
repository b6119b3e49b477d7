app_sources = files('camera.c', 'error.c', 'init.c')
app_dependencies = [gio, json_glib]

foreach folder : [
  'chain', 'count', 'dataset', 'document', 'export', 'folder', 'formats/dataset', 'formats/image', 'formats/labels',
  'formats/metadata', 'formats/palette', 'formats/project', 'formats/vector', 'io', 'model', 'workspace',
]
  subdir(folder)
endforeach

# Everything but the widgets, shared by both programs and the tests.
core_library = shared_library('seedcut', gpu_sources, app_sources,
  include_directories: root_include,
  dependencies: [gpu_dependencies, app_dependencies],
  c_args: '-fno-semantic-interposition',
  install: true,
  install_dir: private_libdir,
)
core = declare_dependency(
  link_with: core_library,
  include_directories: root_include,
  dependencies: [gio, json_glib, libm],
)

cli_sources = files(
  'cli/arguments.c',
  'cli/batch.c',
  'cli/dataset.c',
  'cli/finishing.c',
  'cli/flags.c',
  'cli/inputs.c',
  'cli/job.c',
  'cli/main.c',
  'cli/model.c',
  'cli/names.c',
  'cli/options.c',
  'cli/outputs.c',
  'cli/process.c',
  'cli/prompts.c',
  'cli/report.c',
  'cli/requests.c',
  'cli/settings.c',
)

seedcut_cli = executable('seedcut-cli', cli_sources,
  dependencies: core,
  install: true,
  install_rpath: private_libdir,
)
