gpu_sources = []
gpu_dependencies = [glib, libm, dependency('threads')]
# Compiled without fused multiplies, so that they give the CPU's bits unless they ask for sc_fma().
kernels = []

foreach folder : ['bm3d', 'core', 'count', 'cut', 'denoise', 'devices', 'finish', 'labels', 'matte', 'maxflow', 'measure', 'net', 'noise', 'palette', 'pixels', 'sam', 'view']
  subdir(folder)
endforeach

if has_cuda
  # Meson 1.0's CUDA language misses header edits and links the shared runtime. With a generator
  # and the static runtime, one binary starts on machines with and without a driver.
  if get_option('werror')
    nvcc_arguments += ['-Werror=all-warnings', '-Xcompiler=-Werror']
  endif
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

  gpu_dependencies += [cudart, cc.find_library('stdc++'), cc.find_library('dl')]
endif
