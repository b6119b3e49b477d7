gpu_sources = files(
  'cut/box.c',
  'cut/cut.c',
  'cut/energy-cpu.c',
  'cut/geodesic-cpu.c',
  'cut/graph.c',
  'cut/maxflow-cpu.c',
  'cut/maxflow-forest.c',
  'cut/maxflow-preflow.c',
  'cut/maxflow.c',
  'cut/parts-cpu.c',
  'denoise/dct-cpu.c',
  'denoise/dct.c',
  'denoise/denoise.c',
  'denoise/flow-cpu.c',
  'denoise/noise.c',
  'denoise/tv-cpu.c',
  'device/buffer.c',
  'device/device-cpu.c',
  'device/device.c',
  'device/host-memory.c',
  'device/pacer.c',
  'device/pool.c',
  'matte/matte-cpu.c',
  'matte/matte.c',
  'palette/histogram-cpu.c',
  'palette/histogram.c',
  'palette/kmeans.c',
  'palette/nearest-cpu.c',
  'palette/paint.c',
  'palette/palette-cpu.c',
  'palette/points.c',
  'pixels/pixels-cpu.c',
  'pixels/pixels.c',
  'view/layer.c',
  'view/view-cpu.c',
  'view/view.c',
)
gpu_dependencies = [glib, libm, dependency('threads')]

# Compiled without fused multiplies, so that they give the CPU's bits unless they ask for sc_fma().
kernels = files(
  'cut/energy-cuda.cu',
  'cut/maxflow-cuda.cu',
  'cut/parts-cuda.cu',
  'denoise/dct-cuda.cu',
  'denoise/flow-cuda.cu',
  'denoise/tv-cuda.cu',
  'device/device-cuda.cu',
  'device/interop-cuda.cu',
  'matte/matte-cuda.cu',
  'palette/histogram-cuda.cu',
  'palette/nearest-cuda.cu',
  'palette/palette-cuda.cu',
  'pixels/pixels-cuda.cu',
  'view/view-cuda.cu',
)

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
