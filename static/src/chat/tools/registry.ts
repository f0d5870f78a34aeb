import { bashView } from "./bash";
import { editView, readView, writeView } from "./files";
import { generalView } from "./general";
import type { ToolView } from "./view";

const TOOL_VIEWS = new Map<string, ToolView>([
  ["Bash", bashView],
  ["Edit", editView],
  ["Read", readView],
  ["Write", writeView],
]);

export function viewOf(tool: string): ToolView {
  return TOOL_VIEWS.get(tool) ?? generalView;
}
