screen_checks = declare_dependency(
  link_with: static_library('screen-checks', 'describe.c', 'recovery.c', dependencies: screen_lib),
  dependencies: screen_lib)

executable('screen-probe', 'probe.c', dependencies: screen_checks,
  install: true, install_dir: 'tests')
