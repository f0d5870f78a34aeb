import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Session } from "../api/types";
import { PagedList, type PagedListHandle } from "../paging/PagedList";
import { canDrive } from "../sessions/store";
import { LocateButton } from "../trajectory/entrances";
import { ItemRow } from "./cards/registry";
import { type Conversation, isCrowded, thinnedAround } from "./conversation";
import { setFolds } from "./folds";
import { isOpenAsk, type Row } from "./rows";
import { changeConversation, loadPage, noteReading, showEnd, type Target } from "./store";

const ROOM_ABOVE_TARGET_PX = 72;
const FLASH_MS = 2000;

export type ItemListHandle = { showEnd: () => void; showOpenAsk: () => void };

type ItemListProps = {
  ref: Ref<ItemListHandle>;
  session: Session;
  conversation: Conversation;
  rows: Row[];
  target?: Target;
  /** What follows the last row. */
  children: ReactNode;
};

/** The row that shows the target. An item with no row of its own lies in the one before it. */
function rowIndexOf(rows: Row[], { path, position }: Target): number {
  const own = rows.findIndex(
    ({ item }) =>
      item.id === path[0] || (item.kind === "ask" && item.data.tool_item_id === path[0]),
  );
  if (own >= 0) return own;
  return Math.max(
    rows.findLastIndex(({ item }) => item.position <= position),
    0,
  );
}

export function ItemList({ ref, session, conversation, rows, target, children }: ItemListProps) {
  const list = useRef<PagedListHandle>(null);
  const [seekingAsk, setSeekingAsk] = useState(false);
  const [marked, setMarked] = useState<{ id: string; why: Target["why"] }>();
  const drives = canDrive(session);

  function showOpenAsk() {
    if (conversation.newerCursor) showEnd(session.id);
    setSeekingAsk(true);
  }
  useImperativeHandle(ref, () => ({ showEnd: () => list.current?.showEnd(), showOpenAsk }));

  useLayoutEffect(() => {
    if (!seekingAsk || conversation.newerCursor) return;
    const index = rows.findIndex(isOpenAsk);
    if (index < 0 && conversation.olderCursor && session.open_asks) {
      const timer = setTimeout(() => list.current?.page("older"));
      return () => clearTimeout(timer);
    }
    setSeekingAsk(false);
    if (index >= 0) list.current?.showRow(index);
    return undefined;
  });

  const show = useEffectEvent((shown: Target) => {
    const index = rowIndexOf(rows, shown);
    const id = rows[index]?.item.id;
    if (!id) return;
    if (shown.why === "reading") return list.current?.showRow(index);
    setFolds([id], true);
    setMarked({ id, why: shown.why });
    // Find brings its own match into sight, once the row is drawn.
    const isDrawn = document.querySelector(`[data-item="${id}"]`) !== null;
    if (shown.why === "match" && isDrawn) list.current?.release();
    else list.current?.showRow(index, ROOM_ABOVE_TARGET_PX);
  });
  useLayoutEffect(() => {
    if (target) show(target);
  }, [target]);

  useEffect(() => {
    if (marked?.why !== "link") return;
    const timer = setTimeout(() => setMarked(undefined), FLASH_MS);
    return () => clearTimeout(timer);
  }, [marked]);

  function thin({ item }: Row) {
    changeConversation(session.id, (known) => thinnedAround(known, item.position));
  }

  return (
    <PagedList
      key={conversation.load}
      ref={list}
      label="Conversation"
      className="reading-column"
      rows={rows}
      window={conversation}
      onPage={(side, ready) => loadPage(session.id, side, ready)}
      onEnd={() => showEnd(session.id)}
      onThin={isCrowded(conversation) ? thin : undefined}
      onSight={(first, _, atEnd) =>
        noteReading(session.id, atEnd ? undefined : rows[first]?.item.id)
      }
      renderRow={(row) => (
        <div
          key={row.item.id}
          data-item={row.item.id}
          data-marked={marked?.id === row.item.id ? marked.why : undefined}
        >
          <ItemRow {...row} folder={session.folder} canDrive={drives} />
          {row.item.kind === "tool" && <LocateButton item={row.item} />}
        </div>
      )}
    >
      {children}
    </PagedList>
  );
}
