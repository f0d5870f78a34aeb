// Tools that have no view of their own: those of MCP servers, and any that a newer CLI adds.
import { Plug, Wrench } from "lucide-react";
import { plural } from "../../lib/format";
import { relativeTo } from "../../lib/paths";
import { asText } from "../untrusted";
import { Fields, Output } from "./panes";
import { type Call, inputText, type ToolView } from "./view";

/** The fields that best say what a call is about. */
const TELLING_FIELDS = ["description", "title", "query", "url", "file_path", "path", "name"];

export const generalView: ToolView = {
  icon: Wrench,
  verb: ({ tool }) => tool,
  target(call, folder) {
    const telling = TELLING_FIELDS.map((field) => inputText(call, field));
    const any = Object.values(call.input).map(asText);
    return relativeTo(folder, [...telling, ...any].find(Boolean) ?? "");
  },
  wish: ({ tool }) => `use ${tool}`,
  Body: ({ call }) => (
    <>
      <Fields call={call} />
      <Output call={call} />
    </>
  ),
};

function mcpName({ tool }: Call): string {
  return tool.replace(/^mcp__(.+?)__/, "$1: ");
}

export const mcpView: ToolView = {
  ...generalView,
  icon: Plug,
  verb: mcpName,
  wish: (call) => `use ${mcpName(call)}`,
  result({ output = "" }) {
    const lines = output.trim().split("\n");
    return lines.length > 1 && plural(lines.length, "line");
  },
  group: (calls) => `Made ${plural(calls.length, "MCP call")}`,
};
