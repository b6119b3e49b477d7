project('seedcut', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=release'],
)

app_id = 'org.seedcut.Seedcut'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DG_LOG_DOMAIN="Seedcut"',
  '-Wshadow', '-Wmissing-prototypes', '-Wvla', '-Wno-missing-field-initializers',
  # Fused multiplies round differently, and results must not depend on the processor.
  '-ffp-contract=off',
  # Nothing reads errno or floating-point flags after arithmetic, and loops vectorise without them.
  '-fno-math-errno', '-fno-trapping-math',
  language: 'c',
)

glib = dependency('glib-2.0', version: '>= 2.74')
gio = dependency('gio-2.0')
epoxy = dependency('epoxy')
json_glib = dependency('json-glib-1.0')
libheif = dependency('libheif', required: get_option('heif'))
libm = cc.find_library('m')

subdir('gpu/nvcc')

config = configuration_data()
config.set('SC_HAVE_CUDA', has_cuda)
config.set('SC_HAVE_HEIF', libheif.found())
config.set_quoted('SC_APP_ID', app_id)
config.set_quoted('SC_VERSION', meson.project_version())
config.set_quoted('SC_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

root_include = include_directories('.')
private_libdir = get_option('prefix') / get_option('libdir') / meson.project_name()

subdir('gpu')
subdir('app')
subdir('data')
subdir('ui')
subdir('data/man')
subdir('po')
if get_option('tests')
  subdir('tests')
endif

summary('CUDA', has_cuda ? 'sm_' + ', sm_'.join(architectures) : 'no (CPU-only build)')
