ptyd_lib_deps = [glib, jansson, hiredis, uuid]
ptyd_lib = declare_dependency(
  link_with: static_library('ptyd',
    'bus.c', 'bus_calls.c', 'call.c', 'channel.c', 'error.c', 'fields.c', 'json.c', 'plain_text.c', 'process.c',
    'unix_socket.c', 'uuid.c',
    include_directories: root,
    dependencies: ptyd_lib_deps),
  include_directories: root,
  dependencies: ptyd_lib_deps)
