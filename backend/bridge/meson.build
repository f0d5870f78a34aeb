executable('cterm-bridge', 'files.c', 'folders.c', 'job.c', 'login.c', 'main.c', 'outputs.c', 'watch.c',
  'claude_commands.c', 'front_matter.c', 'path_index.c', 'path_search.c', 'uploads.c',
  'claude_mcp.c', 'claude_memory.c', 'claude_model.c', 'claude_root.c', 'small_files.c',
  'existing_files.c',
  '../conductor/agents/claude/project_name.c',
  dependencies: ptyd_lib, install: true, install_dir: libexec)
