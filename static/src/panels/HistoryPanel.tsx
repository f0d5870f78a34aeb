import { Eraser, MessageSquare, MessagesSquare, Play } from "lucide-react";
import { api, call } from "../api/client";
import type { Item, Schemas, Session } from "../api/types";
import { formatDateTime, plural } from "../lib/format";
import { splitAttachments } from "../prompts/mentions";
import { Entry, EntryList } from "./entries";
import { type PanelTab, TabbedPanel } from "./PanelFrame";
import { useLiveList } from "./useLiveList";

const EMPTY = "What you ask Claude will be listed here.";

function withoutUploads(prompt: string): string {
  return splitAttachments(prompt).text || "Attachments";
}

const dependsOn = ({ kind, parent_id }: Item) => kind === "prompt" && !parent_id;

function Prompts({ session }: { session: Session }) {
  const list = useLiveList(session.id, {
    load(cursor) {
      const params = { path: { session: session.id }, query: { cursor } };
      return call(api.GET("/sessions/{session}/history/prompts", { params }));
    },
    keyOf: (prompt: Schemas["PastPrompt"]) => prompt.id,
    dependsOn,
  });
  return (
    <EntryList list={list} empty={EMPTY}>
      {({ id, text, turn, at, author }) => (
        <Entry
          key={id}
          session={session}
          item={id}
          icon={<MessageSquare />}
          title={withoutUploads(text)}
          detail={[turn > 0 && `Turn ${turn}`, formatDateTime(at), author]
            .filter(Boolean)
            .join(" · ")}
        />
      )}
    </EntryList>
  );
}

const BEGINNINGS = {
  start: { icon: <MessagesSquare />, words: "Started" },
  clear: { icon: <Eraser />, words: "After a clear" },
  resume: { icon: <Play />, words: "Resumed" },
};

function Conversations({ session }: { session: Session }) {
  const list = useLiveList(session.id, {
    load(cursor) {
      const params = { path: { session: session.id }, query: { cursor } };
      return call(api.GET("/sessions/{session}/history/conversations", { params }));
    },
    keyOf: (conversation: Schemas["Conversation"]) => conversation.item_id,
    dependsOn,
  });
  return (
    <EntryList list={list} empty={EMPTY}>
      {({ item_id, title, began, at, prompts }) => (
        <Entry
          key={item_id}
          session={session}
          item={item_id}
          icon={BEGINNINGS[began].icon}
          title={withoutUploads(title)}
          detail={`${BEGINNINGS[began].words} · ${formatDateTime(at)}`}
          aside={plural(prompts, "prompt")}
        />
      )}
    </EntryList>
  );
}

const TABS: PanelTab[] = [
  { name: "prompts", label: "Prompts", View: Prompts },
  { name: "conversations", label: "Conversations", View: Conversations },
];

export default function HistoryPanel({ session }: { session: Session }) {
  return <TabbedPanel session={session} title="History" tabs={TABS} />;
}
