import { Radar, Terminal } from "lucide-react";
import { plural } from "../../lib/format";
import { Code } from "../../text/Code";
import { Fields, Output } from "./panes";
import { type Call, inputText, type ToolView } from "./view";

const TAIL_LINES = 5;

function Tail({ call }: { call: Call }) {
  if (call.status !== "running" || !call.output?.trim()) return null;
  const lines = call.output.trimEnd().split("\n");
  return <pre className="output-tail">{lines.slice(-TAIL_LINES).join("\n")}</pre>;
}

function Command({ call }: { call: Call }) {
  const command = inputText(call, "command");
  return (
    <>
      {command && <Code text={command} language="bash" wrap />}
      <Fields call={call} except={["command", "description", "timeout", "timeout_ms"]} />
      {call.status === "running" && call.output ? (
        <Code text={call.output} wrap fromEnd />
      ) : (
        <Output call={call} />
      )}
    </>
  );
}

export const bashView: ToolView = {
  icon: Terminal,
  verb: ({ tool }) => tool,
  target: (call) => inputText(call, "command"),
  wish: () => "run a command",
  Preview: Tail,
  Body: Command,
  group: (calls) => `Ran ${plural(calls.length, "command")}`,
};

export const monitorView: ToolView = {
  icon: Radar,
  verb: () => "Monitor",
  target: (call) => inputText(call, "description") || inputText(call, "command"),
  wish: () => "start a monitor",
  Preview: Tail,
  Body: Command,
};

export function isCommand({ tool }: Call): boolean {
  return tool === "Bash" || tool === "PowerShell" || tool === "Monitor";
}
