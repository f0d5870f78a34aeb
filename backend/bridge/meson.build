executable('cterm-bridge', 'files.c', 'folders.c', 'job.c', 'login.c', 'main.c', 'outputs.c', 'watch.c',
  'claude_commands.c', 'front_matter.c', 'path_index.c', 'path_search.c', 'uploads.c',
  dependencies: ptyd_lib, install: true, install_dir: libexec)
