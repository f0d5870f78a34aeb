project('cterm', 'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized', 'b_pie=true'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DCTERM_VERSION="@0@"'.format(meson.project_version()),
  '-Wno-missing-field-initializers',
  '-Wshadow',
  '-Wmissing-prototypes',
  '-fstack-protector-strong',
  language: 'c')

root = include_directories('.')
glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
hiredis = dependency('hiredis', include_type: 'system')
uuid = dependency('uuid', include_type: 'system')

# `cterm` finds libexec/ and share/ beside itself.
libexec = 'libexec'

subdir('ptyd')
subdir('backend')
subdir('schema')
subdir('tests/bench/clients')
subdir('tests/screen')
subdir('tests/unit')
