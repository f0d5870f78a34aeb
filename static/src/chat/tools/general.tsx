import { Wrench } from "lucide-react";
import { relativeTo } from "../../lib/paths";
import { FullInput, Output } from "./panes";
import { type Call, inputText, type ToolView } from "./view";

/** The fields that best say what a call is about. */
const TELLING_FIELDS = [
  "description",
  "pattern",
  "query",
  "url",
  "file_path",
  "path",
  "skill",
  "subject",
  "name",
];

function nameOf({ tool }: Call): string {
  return tool.replace(/^mcp__(.+?)__/, "$1: ");
}

export const generalView: ToolView = {
  icon: Wrench,
  verb: nameOf,
  target(call, folder) {
    const telling = TELLING_FIELDS.map((field) => inputText(call, field)).find(Boolean);
    return relativeTo(folder, telling ?? "");
  },
  wish: (call) => `use ${nameOf(call)}`,
  Body: ({ call }) => (
    <>
      <FullInput call={call} />
      <Output call={call} />
    </>
  ),
};
