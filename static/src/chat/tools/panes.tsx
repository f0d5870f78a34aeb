import { Code } from "../../text/Code";
import type { Call } from "./view";

// biome-ignore lint/suspicious/noControlCharactersInRegex: programs colour their output with these
const CONTROL_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]/g;

export function Output({ call }: { call: Call }) {
  return call.output ? <Code text={call.output.replace(CONTROL_SEQUENCE, "")} wrap /> : null;
}

export function FullInput({ call }: { call: Call }) {
  return <Code text={JSON.stringify(call.input, null, 2)} language="json" wrap />;
}
