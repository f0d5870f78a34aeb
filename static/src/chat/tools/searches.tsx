import { FolderSearch, Globe, PackageSearch, Search, TextSearch } from "lucide-react";
import { plural } from "../../lib/format";
import { relativeTo } from "../../lib/paths";
import { asText, listAt, numberAt, textAt } from "../untrusted";
import { Entries, Fields, Output, Prose, Refusal, WebLink } from "./panes";
import { type Call, inputText, type ToolView } from "./view";

function searched(calls: Call[]): string {
  return `Searched for ${plural(calls.length, "pattern")}`;
}

function browsed(calls: Call[]): string {
  return `Looked at the web ${plural(calls.length, "time")}`;
}

function patternOf(call: Call, folder?: string): string {
  const path = inputText(call, "path");
  const place = path && path !== folder ? ` in ${relativeTo(folder, path)}` : "";
  return inputText(call, "pattern") + place;
}

function countFound({ result }: Call): string | undefined {
  const inLines = textAt(result, "mode") === "content";
  const count = numberAt(result, inLines ? "numLines" : "numFiles");
  if (count === 0) return "nothing found";
  return count === undefined ? undefined : plural(count, inLines ? "line" : "file");
}

function Found({ call, folder }: { call: Call; folder?: string }) {
  const files = listAt(call.result, "filenames");
  return (
    <>
      <Fields call={call} />
      <Entries of={files}>{(file) => <code>{relativeTo(folder, asText(file))}</code>}</Entries>
      {files.length === 0 && <Output call={call} />}
    </>
  );
}

export const grepView: ToolView = {
  icon: TextSearch,
  verb: () => "Search",
  target: patternOf,
  wish: () => "search in files",
  result: countFound,
  Body: Found,
  group: searched,
};

export const globView: ToolView = {
  ...grepView,
  icon: FolderSearch,
  verb: () => "Find files",
  wish: () => "look for files",
};

export const toolSearchView: ToolView = {
  icon: PackageSearch,
  verb: () => "Load tools",
  target: (call) =>
    inputText(call, "query")
      .replace(/^select:/, "")
      .replaceAll(",", ", "),
  wish: () => "look for tools",
  result: ({ result }) => plural(listAt(result, "matches").length, "tool"),
  Body: ({ call }) => (
    <>
      <Fields call={call} />
      <Entries of={listAt(call.result, "matches")}>{(name) => <code>{asText(name)}</code>}</Entries>
      <Output call={call} />
    </>
  ),
};

export const webFetchView: ToolView = {
  icon: Globe,
  verb: () => "Fetch",
  target: (call) => inputText(call, "url"),
  wish: () => "fetch a web page",
  result: ({ result }) => `${textAt(result, "code")} ${textAt(result, "codeText")}`,
  group: browsed,
  Body: ({ call }) => (
    <>
      <p className="card-text">
        <WebLink url={inputText(call, "url")} />
      </p>
      <Fields call={call} except={["url"]} />
      {call.status === "done" && <Prose text={call.output} />}
      <Refusal call={call} />
    </>
  ),
};

/** A search's results are lists of hits, with the model's remarks between them. */
function hitsOf({ result }: Call): unknown[] {
  return listAt(result, "results").flatMap((part) => listAt(part, "content"));
}

export const webSearchView: ToolView = {
  icon: Search,
  verb: () => "Web search",
  target: (call) => inputText(call, "query"),
  wish: () => "search the web",
  result: (call) => plural(hitsOf(call).length, "result"),
  group: browsed,
  Body: ({ call }) => (
    <>
      <Fields call={call} />
      <Entries of={hitsOf(call)}>
        {(hit) => <WebLink url={textAt(hit, "url")}>{textAt(hit, "title")}</WebLink>}
      </Entries>
      <Prose text={listAt(call.result, "results").map(asText).join("\n\n").trim()} />
      {!call.result && <Output call={call} />}
    </>
  ),
};
