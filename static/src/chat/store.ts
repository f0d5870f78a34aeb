import { create } from "zustand";
import { api, call, messageOf } from "../api/client";
import { everyPage } from "../api/pages";
import { retry } from "../api/retry";
import { follow } from "../events/follow";
import { type Conversation, fromPage, withEvent, withOlderPage, withPrompt } from "./conversation";

const PAGE_SIZE = 60;

type Entry = {
  conversation?: Conversation;
  /** Counts the fresh loads, each of which starts the list anew at its end. */
  loads: number;
  error?: string;
};

const useEntries = create<Record<string, Entry | undefined>>(() => ({}));
const NOT_LOADED: Entry = { loads: 0 };

export function useConversation(session: string): Entry {
  return useEntries((entries) => entries[session] ?? NOT_LOADED);
}

export function conversationOf(session: string): Conversation | undefined {
  return useEntries.getState()[session]?.conversation;
}

export function changeConversation(session: string, change: (known: Conversation) => Conversation) {
  const entry = useEntries.getState()[session];
  if (!entry?.conversation) return;
  useEntries.setState({ [session]: { ...entry, conversation: change(entry.conversation) } });
}

function loadItems(session: string, cursor?: string) {
  const params = { path: { session }, query: { limit: PAGE_SIZE, cursor } };
  return call(api.GET("/sessions/{session}/items", { params }));
}

function loadPrompts(session: string, cursor?: string) {
  const params = { path: { session }, query: { waiting: true, cursor } };
  return call(api.GET("/sessions/{session}/prompts", { params }));
}

export function followConversation(session: string) {
  let loads = 0;
  const stop = follow({
    session,
    reloadOn: "items.reset",
    load: () => loadItems(session),
    onLoad(page) {
      const conversation = fromPage(page);
      useEntries.setState({ [session]: { conversation, loads: ++loads } });
      // After the page, so that its event id covers the queue too.
      addWaitingPrompts(session).catch(onError);
    },
    onEvent: (event) => changeConversation(session, (known) => withEvent(known, event)),
    onError,
  });

  function onError(error: unknown) {
    useEntries.setState({ [session]: { loads, error: messageOf(error) } });
  }

  return () => {
    stop();
    useEntries.setState({ [session]: undefined });
  };
}

async function addWaitingPrompts(session: string) {
  const prompts = await retry(() => everyPage((cursor) => loadPrompts(session, cursor)));
  changeConversation(session, (known) => prompts.reduce(withPrompt, known));
}

const olderLoads = new Map<string, Promise<void>>();

/** Puts the next older page in front once `ready` allows. Callers that overlap share one request. */
export function loadOlder(session: string, ready: () => Promise<void>): Promise<void> {
  const cursor = conversationOf(session)?.olderCursor;
  if (!cursor) return Promise.resolve();

  const load = async () => {
    const page = await retry(() => loadItems(session, cursor));
    await ready();
    changeConversation(session, (known) =>
      known.olderCursor === cursor ? withOlderPage(known, page) : known,
    );
  };
  const loading = olderLoads.get(cursor) ?? load().finally(() => olderLoads.delete(cursor));
  olderLoads.set(cursor, loading);
  return loading;
}
