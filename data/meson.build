install_data('icons/scalable/apps' / app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
