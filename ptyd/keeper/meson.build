executable('cterm-keeper',
  'accounts.c', 'children.c', 'commands.c', 'engine.c', 'handover.c', 'main.c', 'processes.c',
  'reaper.c', 'run_folder.c', 'spawn.c',
  dependencies: ptyd_lib,
  install: true,
  install_dir: libexec)
