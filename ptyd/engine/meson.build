engine_lib = declare_dependency(
  link_with: static_library('engine',
    'frames.c', 'input.c', 'journal.c', 'keys.c', 'memory.c', 'observers.c', 'poller.c', 'pty.c',
    'snapshot.c', 'viewers.c',
    dependencies: [ptyd_lib, screen_lib]),
  dependencies: [ptyd_lib, screen_lib])

executable('cterm-engine',
  'main.c', 'commands/keeper.c', 'commands/terminal.c', 'commands/viewer.c',
  dependencies: engine_lib,
  install: true,
  install_dir: libexec)
