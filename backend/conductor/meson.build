adapters = declare_dependency(
  link_with: static_library('adapters',
    'agents/agent.c',
    'agents/claude/project_name.c', 'agents/claude/setup.c',
    'agents/claude/request.c', 'agents/claude/step_details.c', 'agents/claude/steps.c',
    'conversation/steps.c',
    'agents/claude/ask_keys.c', 'agents/claude/asks.c', 'agents/claude/claude.c',
    'agents/claude/grants.c',
    'agents/claude/hooks.c', 'agents/claude/launch.c', 'agents/claude/screen.c',
    'agents/claude/tools.c', 'agents/claude/transcript.c', 'agents/claude/typing.c',
    'agents/claude/images.c', 'agents/claude/tasks.c', 'agents/claude/team.c', 'conversation/logs.c',
    'conversation/calls.c', 'conversation/feed.c', 'conversation/streaming.c',
    'conversation/text.c', 'conversation/transcripts.c', 'conversation/turns.c',
    dependencies: ptyd_lib),
  dependencies: ptyd_lib)

executable('cterm-conductor',
  'commands.c', 'host.c', 'main.c',
  'links/bridges.c', 'links/hooks.c', 'links/ptyd.c',
  'sessions/asks.c', 'sessions/delivery.c', 'sessions/ending.c', 'sessions/follow.c',
  'sessions/launch.c', 'sessions/registry.c', 'sessions/restore.c', 'sessions/save.c', 'sessions/session.c',
  'sessions/logs.c', 'sessions/status.c', 'sessions/switching.c', 'sessions/terminal.c',
  dependencies: [adapters, store],
  install: true, install_dir: libexec)
