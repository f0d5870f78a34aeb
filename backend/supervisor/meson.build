# What the supervisor shares with the `cterm` command.
instance = declare_dependency(
  link_with: static_library('instance',
    'accounts.c', 'files.c', 'instance.c', 'job.c', 'program.c', 'record.c', 'settings.c',
    dependencies: store),
  dependencies: store)

executable('cterm-supervisor',
  'health.c', 'lifecycle.c', 'log.c', 'main.c', 'nginx.c', 'part.c', 'parts.c', 'postgres.c',
  'wait.c',
  dependencies: instance,
  install: true, install_dir: libexec)

install_data(meson.project_source_root() / 'nginx/nginx.conf.in', install_dir: 'share/nginx')
