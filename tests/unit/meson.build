unit_env = { 'G_SLICE': 'always-malloc', 'G_TEST_SRCDIR': meson.current_source_dir() }

unit_tests = {
  'channel': [ptyd_lib],
  'claude_records': [adapters],
  'claude_typing': [adapters],
  'engine': [engine_lib],
  'fields': [ptyd_lib],
  'screen': [screen_checks],
  'screen_recovery': [screen_checks],
}

foreach name, dependencies : unit_tests
  test(name, executable('test-' + name, name + '.c', dependencies: dependencies),
    env: unit_env, protocol: 'tap', timeout: 120)
endforeach
