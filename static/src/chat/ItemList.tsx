import { ArrowDown } from "lucide-react";
import {
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import type { Session } from "../api/types";
import { canDrive } from "../sessions/store";
import { IconButton } from "../ui/Button";
import { toastFailure } from "../ui/Toasts";
import { ItemRow } from "./cards/registry";
import { isOpenAsk, type Row } from "./rows";
import { Stillness } from "./stillness";
import { loadOlder } from "./store";
import { useStickToEnd } from "./useStickToEnd";

const LOAD_OLDER_WITHIN_PX = 1200;
const OFFSCREEN_PX = 600;

export type ItemListHandle = { showEnd: () => void; showOpenAsk: () => void };

type ItemListProps = {
  ref: Ref<ItemListHandle>;
  session: Session;
  rows: Row[];
  hasOlder: boolean;
  prepended: boolean;
  /** What follows the last row. */
  children: ReactNode;
};

export function ItemList({ ref, session, rows, hasOlder, prepended, children }: ItemListProps) {
  const list = useRef<VirtualizerHandle>(null);
  const { scroller, far, toEnd, release } = useStickToEnd();
  const [seekingAsk, setSeekingAsk] = useState(false);
  const [stillness] = useState(() => new Stillness());
  const drives = canDrive(session);

  function showOlder() {
    loadOlder(session.id, () => stillness.reached()).catch(
      toastFailure("Older turns did not load"),
    );
  }

  function onScroll() {
    stillness.onScroll();
    if (hasOlder && (scroller.current?.scrollTop ?? 0) < LOAD_OLDER_WITHIN_PX) showOlder();
  }

  useEffect(() => () => stillness.onScrollEnd(), [stillness]);
  useImperativeHandle(ref, () => ({ showEnd: toEnd, showOpenAsk: () => setSeekingAsk(true) }));

  useLayoutEffect(() => {
    if (!seekingAsk) return;
    const index = rows.findIndex(isOpenAsk);
    if (index < 0 && hasOlder && session.open_asks) return showOlder();
    setSeekingAsk(false);
    if (index < 0) return;
    release();
    list.current?.scrollToIndex(index, { align: "start" });
  });

  // A page too short to scroll would never ask for the one before it.
  useEffect(() => {
    const element = scroller.current;
    if (hasOlder && element && element.scrollHeight <= element.clientHeight) showOlder();
  });

  return (
    <div className="item-list">
      <div
        ref={scroller}
        className="item-scroller"
        role="log"
        aria-live="off"
        aria-label="Conversation"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls what has focus
        tabIndex={0}
      >
        <div className="reading-column">
          <Virtualizer
            ref={list}
            scrollRef={scroller}
            data={rows}
            shift={prepended}
            bufferSize={OFFSCREEN_PX}
            onScroll={onScroll}
            onScrollEnd={() => stillness.onScrollEnd()}
          >
            {(row) => (
              <ItemRow key={row.item.id} {...row} folder={session.folder} canDrive={drives} />
            )}
          </Virtualizer>
          {children}
        </div>
      </div>
      {far && (
        <IconButton
          className="to-end"
          tone="plain"
          icon={ArrowDown}
          label="Go to the end"
          onClick={toEnd}
        />
      )}
    </div>
  );
}
