import { FilePen, FilePlus, FileText, NotebookPen } from "lucide-react";
import { plural } from "../../lib/format";
import { relativeTo } from "../../lib/paths";
import { Code, languageOf } from "../../text/Code";
import { Diff, Replacement } from "../../text/Diff";
import { Callout } from "../../ui/Callout";
import { textAt } from "../untrusted";
import { Fields, Output, Refusal } from "./panes";
import { type Call, inputText, type ToolView } from "./view";

function pathOf(call: Call, folder?: string): string {
  return relativeTo(folder, inputText(call, "file_path") || inputText(call, "notebook_path"));
}

function fileView(verb: string) {
  return {
    verb: () => verb,
    target: pathOf,
    wish: (call: Call, folder?: string) => `${verb.toLowerCase()} ${pathOf(call, folder)}`,
  };
}

function countFiles(calls: Call[]): string {
  return plural(new Set(calls.map((call) => pathOf(call))).size, "file");
}

function edited(calls: Call[]): string {
  return `Edited ${countFiles(calls)}`;
}

function changedLines({ added, removed }: Call) {
  return (
    <>
      {Boolean(added) && <span className="tone-good">+{added}</span>}{" "}
      {Boolean(removed) && <span className="tone-bad">−{removed}</span>}
    </>
  );
}

export const readView: ToolView = {
  ...fileView("Read"),
  icon: FileText,
  result: ({ line_count }) => line_count !== undefined && plural(line_count, "line"),
  group: (calls) => `Read ${countFiles(calls)}`,
  Body({ call }) {
    if (!call.output) return <Fields call={call} />;
    if (call.line_count === undefined) return <Output call={call} />;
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
  result: changedLines,
  group: edited,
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
  result: changedLines,
  group: edited,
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

const CELL_CHANGES = new Map([
  ["insert", "cell added"],
  ["delete", "cell deleted"],
]);

export const notebookView: ToolView = {
  ...fileView("Edit"),
  icon: NotebookPen,
  result: (call) => CELL_CHANGES.get(inputText(call, "edit_mode")) ?? "cell replaced",
  group: edited,
  Body({ call }) {
    const before = textAt(call.result, "old_source");
    const after = inputText(call, "new_source");
    const language = inputText(call, "cell_type") === "markdown" ? "markdown" : undefined;
    return (
      <>
        <Fields call={call} except={["notebook_path", "new_source"]} />
        {before && <Replacement before={before} after={after} />}
        {!before && after && (
          <Code text={after} language={language ?? textAt(call.result, "language")} />
        )}
        <Refusal call={call} />
      </>
    );
  },
};
