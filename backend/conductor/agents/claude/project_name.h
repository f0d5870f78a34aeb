#pragma once

/* The name under which Claude Code keeps a folder's transcripts and memory. */
char *claude_project_name(const char *folder);
