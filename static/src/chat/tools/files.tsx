import { FilePen, FilePlus, FileText } from "lucide-react";
import { plural } from "../../lib/format";
import { relativeTo } from "../../lib/paths";
import { Code, languageOf } from "../../text/Code";
import { Diff, Replacement } from "../../text/Diff";
import { Callout } from "../../ui/Callout";
import { FullInput, Output } from "./panes";
import { type Call, inputText, type ToolView } from "./view";

function pathOf(call: Call, folder?: string): string {
  return relativeTo(folder, inputText(call, "file_path"));
}

function fileView(verb: string) {
  return {
    verb: () => verb,
    target: pathOf,
    wish: (call: Call, folder?: string) => `${verb.toLowerCase()} ${pathOf(call, folder)}`,
  };
}

function ChangedLines({ call }: { call: Call }) {
  return (
    <>
      {Boolean(call.added) && <span className="tone-good">+{call.added}</span>}{" "}
      {Boolean(call.removed) && <span className="tone-bad">−{call.removed}</span>}
    </>
  );
}

/** A change that went through says no more than its diff does. */
function Refusal({ call }: { call: Call }) {
  return call.status === "done" ? null : <Output call={call} />;
}

export const readView: ToolView = {
  ...fileView("Read"),
  icon: FileText,
  Result: ({ call }) => call.line_count !== undefined && plural(call.line_count, "line"),
  Body({ call }) {
    if (!call.output) return <FullInput call={call} />;
    if (call.status !== "done") return <Output call={call} />;
    return (
      <Code
        text={call.output}
        language={languageOf(pathOf(call))}
        firstLine={call.start_line ?? 1}
      />
    );
  },
};

export const editView: ToolView = {
  ...fileView("Edit"),
  icon: FilePen,
  Result: ChangedLines,
  Body({ call }) {
    if (call.patch?.length) return <Diff hunks={call.patch} />;
    return (
      <>
        <Replacement before={inputText(call, "old_string")} after={inputText(call, "new_string")} />
        {call.input.replace_all === true && (
          <Callout>Everywhere that it occurs in the file</Callout>
        )}
        <Refusal call={call} />
      </>
    );
  },
};

export const writeView: ToolView = {
  ...fileView("Write"),
  icon: FilePlus,
  Result: ChangedLines,
  Body({ call }) {
    if (call.patch?.length) return <Diff hunks={call.patch} />;
    return (
      <>
        <Code text={inputText(call, "content")} language={languageOf(pathOf(call))} firstLine={1} />
        <Refusal call={call} />
      </>
    );
  },
};
