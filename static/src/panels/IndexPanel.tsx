import {
  Circle,
  CircleCheck,
  CircleDot,
  FilePen,
  FileText,
  Paperclip,
  Search,
  SquareTerminal,
} from "lucide-react";
import { currentUser } from "../account/me";
import { api, call } from "../api/client";
import type { Item, Schemas, Session } from "../api/types";
import { relativeTo, withTilde } from "../lib/paths";
import { CallRow } from "./CallRow";
import { type CallFilter, useCalls } from "./calls";
import { Entry, EntryList } from "./entries";
import { type PanelTab, TabbedPanel } from "./PanelFrame";
import { useLiveList } from "./useLiveList";

type TabProps = { session: Session };

function Calls({ session, only, empty }: TabProps & CallFilter & { empty: string }) {
  return (
    <EntryList list={useCalls(session.id, { only })} empty={empty}>
      {(row) => <CallRow key={row.id} session={session} call={row} />}
    </EntryList>
  );
}

function AllCalls({ session }: TabProps) {
  return <Calls session={session} empty="Each tool that Claude uses will be listed here." />;
}

function Agents({ session }: TabProps) {
  return <Calls session={session} only="agents" empty="Claude has not started any agents." />;
}

function Background({ session }: TabProps) {
  return <Calls session={session} only="background" empty="Nothing has run in the background." />;
}

const hasSucceeded = (item: Item) => item.kind === "tool" && item.data.status === "done";

function FileIcon({ actions }: Schemas["TouchedFile"]) {
  if (actions.includes("shared")) return <Paperclip />;
  if (actions.includes("edited") || actions.includes("written")) return <FilePen />;
  if (actions.includes("read")) return <FileText />;
  return actions.includes("searched") ? <Search /> : <SquareTerminal />;
}

function shortPath({ id, folder }: Session, path: string): string {
  const [, upload] = path.split(`/${id}/uploads/`);
  return upload ?? withTilde(relativeTo(folder, path), currentUser().home);
}

function Files({ session }: TabProps) {
  const list = useLiveList(session.id, {
    load(cursor) {
      const params = { path: { session: session.id }, query: { cursor } };
      return call(api.GET("/sessions/{session}/index/files", { params }));
    },
    keyOf: (file: Schemas["TouchedFile"]) => file.path,
    dependsOn: (item) => item.kind === "prompt" || hasSucceeded(item),
  });
  return (
    <EntryList list={list} empty="Files that Claude reads or changes will be listed here.">
      {(file) => (
        <Entry
          key={file.path}
          session={session}
          item={file.item_id}
          icon={<FileIcon {...file} />}
          title={shortPath(session, file.path)}
          aside={file.actions.join(", ")}
        />
      )}
    </EntryList>
  );
}

const TASK_STATES = {
  pending: { icon: <Circle />, word: "to do" },
  in_progress: { icon: <CircleDot />, word: "in progress" },
  completed: { icon: <CircleCheck className="tone-good" />, word: "done" },
};

function Tasks({ session }: TabProps) {
  const list = useLiveList(session.id, {
    load(cursor) {
      const params = { path: { session: session.id }, query: { cursor } };
      return call(api.GET("/sessions/{session}/index/tasks", { params }));
    },
    keyOf: (task: Schemas["Task"]) => task.id,
    dependsOn: (item) =>
      item.kind === "notice" || (hasSucceeded(item) && /^(Task|Todo)/.test(item.text)),
  });
  const { total = 0, completed = 0 } = list.page ?? {};
  return (
    <>
      {total > 0 && (
        <label className="panel-summary">
          Task progress {completed}/{total}
          <progress max={total} value={completed} />
        </label>
      )}
      <EntryList list={list} empty="When Claude keeps a to-do list, it shows here.">
        {(task) => (
          <Entry
            key={task.id}
            session={session}
            item={task.item_id}
            icon={TASK_STATES[task.status].icon}
            title={task.subject}
            detail={task.owner}
            aside={TASK_STATES[task.status].word}
          />
        )}
      </EntryList>
    </>
  );
}

const TABS: PanelTab[] = [
  { name: "calls", label: "Calls", View: AllCalls },
  { name: "agents", label: "Agents", View: Agents },
  { name: "files", label: "Files", View: Files },
  { name: "tasks", label: "Tasks", View: Tasks },
  { name: "background", label: "Background", View: Background },
];

export default function IndexPanel({ session }: TabProps) {
  return <TabbedPanel session={session} title="Index" tabs={TABS} />;
}
