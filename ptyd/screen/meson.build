screen_sources = files(
  'controls.c', 'cursor.c', 'edit.c', 'grid.c', 'line.c', 'model.c', 'modes.c', 'osc.c',
  'painter.c', 'palette.c', 'params.c', 'parser.c', 'pool.c', 'print.c', 'queries.c', 'reflow.c',
  'resize.c', 'row.c', 'screen.c', 'scrollback.c', 'sgr.c', 'snapshot.c', 'width.c')

screen_lib = declare_dependency(
  link_with: static_library('screen', screen_sources, include_directories: root, dependencies: glib),
  include_directories: root,
  dependencies: glib)
