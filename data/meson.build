install_data('icons/scalable/apps' / app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')

install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
