import { Terminal } from "lucide-react";
import { Code } from "../../text/Code";
import { Output } from "./panes";
import { inputText, type ToolView } from "./view";

export const bashView: ToolView = {
  icon: Terminal,
  verb: () => "Bash",
  target: (call) => inputText(call, "command"),
  wish: () => "run a command",
  Body: ({ call }) => (
    <>
      <Code text={inputText(call, "command")} language="bash" wrap />
      <Output call={call} />
    </>
  ),
};
