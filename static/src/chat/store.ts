import { create } from "zustand";
import { api, call, hasStatus, messageOf } from "../api/client";
import { everyPage } from "../api/pages";
import { retry } from "../api/retry";
import { follow } from "../events/follow";
import { isGuest } from "../guest/guest";
import { cursorOf, isInside, type Side, withPage } from "../paging/window";
import { toast } from "../ui/Toasts";
import { type Conversation, fromPage, withEvent, withPrompt } from "./conversation";
import { loadFirstPage, loadItems } from "./firstPage";
import { reveal } from "./folds";

/** An item that the list is to scroll to. */
export type Target = {
  /** The item, after the tool calls whose subagents it belongs to. */
  path: string[];
  /** Of the first in `path`. */
  position: number;
  /** A link names it, find has a match in it, or the reader was there before a new load. */
  why: "link" | "match" | "reading";
};

type Place = { item: string; why: Target["why"] };
type Entry = { conversation?: Conversation; target?: Target; error?: string };
/** `wanted` is where the load under way goes, and `reading` where any later one will. */
type Follower = { wanted?: Place; reading?: string; restart: () => void };

const useEntries = create<Record<string, Entry | undefined>>(() => ({}));
const NOT_LOADED: Entry = {};
const followers = new Map<string, Follower>();

export function useConversation(session: string): Entry {
  return useEntries((entries) => entries[session] ?? NOT_LOADED);
}

/** Whether asks are open, and no card can answer any of them. */
export function useAsksNeedTerminal(session: string): boolean {
  return useEntries((entries) => {
    const items = entries[session]?.conversation?.items ?? [];
    const open = items.filter((item) => item.kind === "ask").filter(({ data }) => !data.outcome);
    return open.length > 0 && open.every(({ data }) => data.terminal_only);
  });
}

export function conversationOf(session: string): Conversation | undefined {
  return useEntries.getState()[session]?.conversation;
}

export function changeConversation(session: string, change: (known: Conversation) => Conversation) {
  const entry = useEntries.getState()[session];
  if (!entry?.conversation) return;
  useEntries.setState({ [session]: { ...entry, conversation: change(entry.conversation) } });
}

function loadPrompts(session: string, cursor?: string) {
  const params = { path: { session }, query: { waiting: true, cursor } };
  return call(api.GET("/sessions/{session}/prompts", { params }));
}

/** The page around a place, or the newest one if there is no such place. */
async function loadPlace(session: string, place?: Place) {
  try {
    const page = await loadFirstPage(session, place?.item);
    const position = page.data.find(({ id }) => id === page.path[0])?.position ?? 0;
    return { ...page, target: place && { path: page.path, position, why: place.why } };
  } catch (error) {
    if (!place || !hasStatus(error, 400, 404, 422)) throw error;
    if (place.why !== "reading") toast("That message is not in this conversation.");
    return { ...(await loadItems(session, {})), target: undefined };
  }
}

/** The target is revealed first, so that it has a row by the time the list looks for it. */
function showAt(session: string, conversation: Conversation, target?: Target) {
  if (target && target.why !== "reading") reveal(target.path);
  useEntries.setState({ [session]: { conversation, target } });
}

function startFollowing(session: string, follower: Follower) {
  function onError(error: unknown) {
    useEntries.setState({ [session]: { error: messageOf(error) } });
  }
  return follow({
    session,
    reloadOn: "items.reset",
    load() {
      const { wanted, reading } = follower;
      return loadPlace(
        session,
        wanted ?? (reading ? { item: reading, why: "reading" } : undefined),
      );
    },
    onLoad(page) {
      follower.wanted = undefined;
      follower.reading = page.path[0];
      const conversation = fromPage(page, (conversationOf(session)?.load ?? 0) + 1);
      showAt(session, conversation, page.target);
      // After the page, so that its event id covers the queue too.
      if (!isGuest()) addWaitingPrompts(session).catch(onError);
    },
    onEvent: (event) => changeConversation(session, (known) => withEvent(known, event)),
    onError,
  });
}

/** Loads the conversation at its end, or around `item`, and keeps it current. */
export function followConversation(session: string, item?: string) {
  const follower: Follower = {
    wanted: item ? { item, why: "link" } : undefined,
    restart() {
      stop();
      stop = startFollowing(session, follower);
    },
  };
  let stop = startFollowing(session, follower);
  followers.set(session, follower);

  return () => {
    stop();
    followers.delete(session);
    useEntries.setState({ [session]: undefined });
  };
}

export function showItem(session: string, item: string, why: Target["why"]) {
  const follower = followers.get(session);
  if (!follower || follower.wanted?.item === item) return;
  const conversation = conversationOf(session);
  const loaded = conversation?.items.find(({ id, parent_id }) => id === item && !parent_id);
  if (conversation && loaded && isInside(conversation, loaded) && !follower.wanted) {
    const target = { path: [item], position: loaded.position, why };
    showAt(session, conversation, target);
    return;
  }
  follower.wanted = { item, why };
  follower.restart();
}

/** Loads the newest page in place of all others. */
export function showEnd(session: string) {
  const follower = followers.get(session);
  if (!follower) return;
  follower.wanted = undefined;
  follower.reading = undefined;
  follower.restart();
}

/** The first item in sight; none while the list follows its end. */
export function noteReading(session: string, item?: string) {
  const follower = followers.get(session);
  if (follower) follower.reading = item;
}

async function addWaitingPrompts(session: string) {
  const prompts = await retry(() => everyPage((cursor) => loadPrompts(session, cursor)));
  changeConversation(session, (known) => prompts.reduce(withPrompt, known));
}

/** Adds the next page on one side, once `ready` allows. */
export async function loadPage(session: string, side: Side, ready: () => Promise<void>) {
  const conversation = conversationOf(session);
  const cursor = conversation && cursorOf(conversation, side);
  if (!cursor) return;
  const page = await retry(() =>
    loadItems(session, side === "older" ? { cursor } : { after: cursor }),
  );
  await ready();
  changeConversation(session, (known) =>
    cursorOf(known, side) === cursor ? withPage(known, page, side) : known,
  );
}
