app_sources += files('counter.c', 'finds.c', 'table.c')
