executable('cterm',
  'command.c', 'home.c', 'main.c', 'port.c', 'prefix.c', 'server.c', 'status.c', 'users.c',
  dependencies: instance,
  install: true, install_dir: '.')
