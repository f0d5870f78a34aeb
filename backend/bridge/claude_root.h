#pragma once

/* Claude Code's project for a folder: all of a repository shares that of its main checkout. */
char *claude_project_root(const char *folder);
