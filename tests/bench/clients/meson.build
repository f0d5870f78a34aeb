bench_programs = {
  'bench-spawns': ['spawns.c'],
  'bench-streams': ['streams.c', 'http.c'],
  'bench-terminal': ['terminal.c', 'link_cterm.c', 'link_pty.c', 'link_ttyd.c', 'http.c'],
  'bench-replay': ['replay.c'],
}
foreach name, sources : bench_programs
  executable(name, sources, 'common.c',
    include_directories: root, dependencies: [glib, jansson],
    install: true, install_dir: 'tests')
endforeach

executable('bench-screen', 'screen.c', dependencies: screen_lib,
  install: true, install_dir: 'tests')
