app_sources += files('adobe.c', 'entries.c', 'palette-file.c', 'strip.c', 'text.c', 'typed-line.c')
