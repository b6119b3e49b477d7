# Decides whether the CUDA back end is built, and for which architectures.

OLDEST_ARCHITECTURE = 75

nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
no_cuda = nvcc.found() ? '' : 'nvcc was not found'

wanted = get_option('gpu_architectures')
if no_cuda == '' and get_option('native')
  nvidia_smi = find_program('nvidia-smi', required: false)
  wanted = []
  if nvidia_smi.found()
    gpus = run_command(nvidia_smi, '--query-gpu=compute_cap', '--format=csv,noheader', check: false)
    # The newest comes last.
    foreach architecture : range(OLDEST_ARCHITECTURE, 300)
      if '@0@.@1@'.format(architecture / 10, architecture % 10) in gpus.stdout().split()
        wanted += architecture.to_string()
      endif
    endforeach
  endif
  no_cuda = wanted == [] ? 'no NVIDIA GPU of compute capability 7.5 or later was found' : ''
endif

# A GPU that is newer than nvcc runs the code or the PTX of an older one.
architectures = []
if no_cuda == ''
  known = run_command(nvcc, '--list-gpu-code', check: false).stdout().split()
  foreach architecture : wanted
    nearest = OLDEST_ARCHITECTURE
    foreach older : range(OLDEST_ARCHITECTURE, architecture.to_int() + 1)
      nearest = 'sm_@0@'.format(older) in known ? older : nearest
    endforeach
    if nearest.to_string() not in architectures
      architectures += nearest.to_string()
    endif
  endforeach

  nvcc_arguments = [
    '-std=c++17', '-O3', '--threads=0', '-Xcompiler=-fPIC,-Wall,-Wextra,-Wno-missing-field-initializers', '-Xfatbin=-compress-all',
    '-diag-suppress=1217', # GLib's gnu_printf attribute
    '--pre-include=' + meson.current_source_dir() / 'prelude.cuh',
    '-I' + meson.project_source_root(), '-I' + meson.project_build_root(),
    '-I' + glib.get_variable('includedir') / 'glib-2.0',
    '-I' + glib.get_variable('libdir') / 'glib-2.0' / 'include',
    '-Xcompiler=-idirafter,' + epoxy.get_variable('includedir'),
  ]
  probe = run_command(nvcc, nvcc_arguments, '-arch=sm_' + architectures[0], '-c', files('probe.cu'),
    '-o', meson.current_build_dir() / 'probe.o', check: false)

  # A distribution's runtime is in the linker's own folders.
  cuda_root = import('fs').parent(import('fs').parent(run_command('realpath', nvcc.full_path(), check: true).stdout().strip()))
  cudart = cc.find_library('cudart_static', dirs: [cuda_root / 'lib64', cuda_root / 'lib'], required: false)

  if probe.returncode() != 0
    no_cuda = '@0@ cannot compile the kernels:\n@1@'.format(nvcc.full_path(), probe.stderr().strip())
  elif not cudart.found()
    no_cuda = 'libcudart_static.a was not found'
  endif
endif

has_cuda = no_cuda == ''
if not has_cuda and get_option('cuda').enabled()
  error(no_cuda)
elif not has_cuda and get_option('cuda').auto()
  warning('This build is CPU-only, because ' + no_cuda)
endif
