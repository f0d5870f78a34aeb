executable('cterm-bridge', 'files.c', 'folders.c', 'job.c', 'login.c', 'main.c', 'outputs.c', 'watch.c',
  dependencies: ptyd_lib, install: true, install_dir: libexec)
