gpu_sources = []
gpu_dependencies = [glib, libm, dependency('threads')]
# Compiled without fused multiplies, so that they give the CPU's bits unless they ask for sc_fma().
kernels = []

foreach folder : ['bm3d', 'core', 'count', 'cut', 'denoise', 'devices', 'finish', 'labels', 'matte', 'maxflow', 'measure', 'net', 'noise', 'palette', 'pixels', 'sam', 'view']
  subdir(folder)
endforeach

if nvcc.found()
  # Meson 1.0's CUDA language misses header edits and links the shared runtime. With a generator
  # and the static runtime, one binary starts on machines with and without a driver.
  nvcc_arguments = [
    '-std=c++17', '-O3', '--threads=0', '-Xcompiler=-fPIC,-Wall,-Wextra,-Wno-missing-field-initializers', '-Xfatbin=-compress-all',
    '-diag-suppress=1217', # GLib's gnu_printf attribute
    '-I' + meson.project_source_root(), '-I' + meson.project_build_root(),
    '-I' + glib.get_variable('includedir') / 'glib-2.0',
    '-I' + glib.get_variable('libdir') / 'glib-2.0' / 'include',
    '-Xcompiler=-idirafter,' + epoxy.get_variable('includedir'),
  ]
  if get_option('werror')
    nvcc_arguments += ['-Werror=all-warnings', '-Xcompiler=-Werror']
  endif
  architectures = get_option('gpu_architectures')
  foreach architecture : architectures
    nvcc_arguments += '-gencode=arch=compute_@0@,code=sm_@0@'.format(architecture)
  endforeach
  nvcc_arguments += '-gencode=arch=compute_@0@,code=compute_@0@'.format(architectures[-1])

  compile_cuda = generator(nvcc,
    arguments: nvcc_arguments + ['@EXTRA_ARGS@', '-MMD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
    output: '@BASENAME@.o',
    depfile: '@BASENAME@.d',
  )
  gpu_sources += compile_cuda.process(kernels, extra_args: '-fmad=false')

  nvcc_path = run_command('realpath', nvcc.full_path(), check: true).stdout().strip()
  cuda_root = import('fs').parent(import('fs').parent(nvcc_path))
  gpu_dependencies += [
    cc.find_library('cudart_static', dirs: [cuda_root / 'lib64', cuda_root / 'lib']),
    cc.find_library('stdc++'),
    cc.find_library('dl'),
  ]
endif
