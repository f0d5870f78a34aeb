import { agentView } from "./agent";
import { bashView, monitorView } from "./commands";
import { editView, notebookView, readView, writeView } from "./files";
import { generalView, mcpView } from "./general";
import { globView, grepView, toolSearchView, webFetchView, webSearchView } from "./searches";
import { SMALL_VIEWS } from "./small";
import { TODO_VIEWS } from "./todos";
import type { ToolView } from "./view";

const TOOL_VIEWS = new Map<string, ToolView>(
  Object.entries({
    Agent: agentView,
    Task: agentView,
    Bash: bashView,
    PowerShell: bashView,
    Monitor: monitorView,
    Read: readView,
    Edit: editView,
    Write: writeView,
    NotebookEdit: notebookView,
    Grep: grepView,
    Glob: globView,
    ToolSearch: toolSearchView,
    WebFetch: webFetchView,
    WebSearch: webSearchView,
    ...TODO_VIEWS,
    ...SMALL_VIEWS,
  }),
);

export function viewOf(tool: string): ToolView {
  return TOOL_VIEWS.get(tool) ?? (tool.startsWith("mcp__") ? mcpView : generalView);
}
