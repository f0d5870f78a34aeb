# Static, because it starts once for every streamed line. The sanitizers cannot link that way.
is_static = get_option('b_sanitize') == 'none'
executable('cterm-hook', 'main.c',
  include_directories: root,
  link_args: is_static ? ['-static'] : [],
  pie: not is_static,
  install: true, install_dir: libexec)
