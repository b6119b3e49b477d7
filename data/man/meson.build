# The options come from --help, so the pages cannot fall behind.
help2man = find_program('help2man')

foreach name, program : {'seedcut': seedcut, 'seedcut-cli': seedcut_cli}
  custom_target(input: name + '.h2m', output: name + '.1',
    command: [help2man, '--no-info', '--locale=C.UTF-8', '--include=@INPUT@', '--output=@OUTPUT@', program],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach
