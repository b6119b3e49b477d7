libmaxflow = dependency('maxflow', include_type: 'system', required: false)
if not libmaxflow.found() or not add_languages('cpp', native: false, required: false)
  warning('libmaxflow or a C++ compiler is missing, so the tests are not built')
  subdir_done()
endif

vips = dependency('vips', include_type: 'system')
support = declare_dependency(
  link_with: static_library('support',
    'support/bm3d-reference.c', 'support/noisy.c',
    'support/cells.c', 'support/edits.c', 'support/everyday.c', 'support/graphs.c', 'support/model.c', 'support/oracle.cc',
    'support/reference.c', 'support/support.c',
    dependencies: [core, vips, libmaxflow.partial_dependency(compile_args: true, includes: true)],
  ),
  sources: get_option('b_sanitize') == 'thread' ? files('support/glib-sync.c') : [],
  dependencies: [core, vips],
)

# A test is any file that is named like one, so none can be left out. New ones need a reconfigure.
list_tests = ['sh', '-c', 'cd "$0" && ls $1', meson.current_source_dir()]

foreach source : run_command(list_tests, '*/test-*.c', check: true).stdout().split()
  name = source.split('.')[0]
  program = executable(name.split('/')[1], source, dependencies: support)
  test(name, program, protocol: 'tap', suite: 'engine', timeout: 600,
    env: {'SEEDCUT_SAM_REFERENCE': meson.current_source_dir() / 'gpu' / 'transformers'},
  )
endforeach

executable('seedcut-bench',
  'bench/bench-batch.c',
  'bench/bench-count.c',
  'bench/bench-edge.c',
  'bench/bench-folder.c',
  'bench/bench-interaction.c',
  'bench/bench-limits.c',
  'bench/bench-main.c',
  'bench/bench-maxflow.c',
  'bench/bench-network.c',
  'bench/bench-report.c',
  'bench/bench-scripts.c',
  'bench/bench-select.c',
  'bench/bench-slider.c',
  'bench/bench-stages.c',
  'bench/bench-subjects.c',
  'bench/replay.c',
  dependencies: support,
)

# Debian's Python is the one that has Debian's modules, and .venv adds to them.
python = find_program('../.venv/bin/python', '/usr/bin/python3', 'python3')
with_display = find_program('../build-aux/with-display')
drag_source = executable('drag-source', 'gui/drag-source.c', dependencies: dependency('gtk4'))
old_driver = shared_module('old-driver', 'gui/old-driver.c', name_prefix: '')

script_environment = environment({'PYTHONDONTWRITEBYTECODE': '1', 'LC_ALL': 'C.UTF-8'})
foreach folder : ['bench', 'support']
  script_environment.prepend('PYTHONPATH', meson.current_source_dir() / folder)
endforeach
foreach folder : ['app', 'ui', 'tests']
  script_environment.prepend('PATH', meson.project_build_root() / folder)
endforeach
meson.add_devenv(script_environment)

foreach source : run_command(list_tests, '*/test_*.py', check: true).stdout().split()
  name = source.split('.')[0]
  needs_window = name.startswith('gui/')
  test(name, needs_window ? with_display : python,
    args: [needs_window ? python.full_path() : [], files('support/run_tap.py', source)],
    protocol: 'tap',
    suite: needs_window ? 'gui' : 'cli',
    env: script_environment,
    depends: [seedcut, seedcut_cli, drag_source, old_driver, schemas],
    timeout: 900,
  )
endforeach

foreach name : ['count_quality', 'cut_quality', 'denoise_quality', 'guide_quality', 'matte_quality', 'palette_quality']
  test('bench' / name, python,
    args: [files('bench' / name + '.py'), '--no-peers'],
    suite: 'quality',
    env: script_environment,
    depends: seedcut_cli,
    timeout: 900,
  )
endforeach
