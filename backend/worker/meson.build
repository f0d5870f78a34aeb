executable('cterm-worker',
  'host_calls.c', 'main.c', 'sql.c',
  'http/guards.c', 'http/openapi.c', 'http/request.c', 'http/router.c', 'http/wire.c',
  'routes/asks.c', 'routes/events.c', 'routes/folders.c', 'routes/items.c', 'routes/meta.c',
  'routes/outputs.c', 'routes/profiles.c', 'routes/projects.c', 'routes/prompts.c', 'routes/routes.c',
  'routes/sessions.c', 'routes/sign_in.c', 'routes/terminals.c', 'routes/tokens.c',
  'streams/caller.c', 'streams/pump.c', 'streams/stream.c',
  dependencies: [store, cc.find_library('fcgi'), dependency('threads')],
  install: true, install_dir: libexec)
