datadir = get_option('datadir')

install_data('icons/scalable/apps' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons/symbolic/apps' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
foreach program : ['seedcut', 'seedcut-cli']
  install_data('completion.bash', rename: program, install_dir: datadir / 'bash-completion/completions')
endforeach

schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

manual_parent = get_option('prefix') / datadir / 'doc' / meson.project_name()
manual = custom_target(input: 'make_manual.py', output: 'manual', depfile: 'manual.d',
  command: [
    find_program('/usr/bin/python3', 'python3'), '@INPUT@', meson.project_source_root() / 'docs',
    '@OUTPUT@', '@DEPFILE@',
  ],
  install: true, install_dir: manual_parent,
)

i18n.merge_file(type: 'desktop',
  input: app_id + '.desktop.in', output: app_id + '.desktop', po_dir: '../po',
  install: true, install_dir: datadir / 'applications',
)
i18n.merge_file(
  input: app_id + '.metainfo.xml.in', output: app_id + '.metainfo.xml', po_dir: '../po',
  install: true, install_dir: datadir / 'metainfo',
)

gnome.post_install(glib_compile_schemas: true, update_desktop_database: true, update_mime_database: true)
