import "./PagedList.css";
import { ArrowDown } from "lucide-react";
import {
  type ReactElement,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  useState,
} from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { IconButton } from "../ui/Button";
import { toastFailure } from "../ui/Toasts";
import { Stillness } from "./stillness";
import { useStickToEnd } from "./useStickToEnd";
import { cursorOf, type Side, type Window } from "./window";

const LOAD_WITHIN_PX = 1200;
const OFFSCREEN_PX = 600;
const THIN_CHECK_MS = 100;

export type PagedListHandle = {
  showEnd: () => void;
  /** `above` is the room left over the row, in pixels. */
  showRow: (index: number, above?: number) => void;
  /** Stops following the end, for a caller that scrolls the list itself. */
  release: () => void;
  page: (side: Side) => void;
};

type PagedListProps<Row> = {
  ref: Ref<PagedListHandle>;
  label: string;
  /** For the column that holds the rows. */
  className: string;
  rows: Row[];
  window: Window<unknown>;
  renderRow: (row: Row, index: number) => ReactElement;
  /** Adds the next page on that side, once `ready` allows. */
  onPage: (side: Side, ready: () => Promise<void>) => Promise<void>;
  /** Loads the newest page in place of all others. */
  onEnd: () => void;
  /** Given while too much is loaded. It is called at rest, with the first row in sight. */
  onThin?: (reading: Row) => void;
  /** The first and last row in sight, and whether the list follows its end. */
  onSight?: (first: number, last: number, atEnd: boolean) => void;
  /** What follows the last row of all. */
  children?: ReactNode;
};

/** A long list of which only a stretch is loaded, and only what is in sight is drawn. */
export function PagedList<Row>(props: PagedListProps<Row>) {
  const { rows, window, onThin } = props;
  const hasNewer = window.newerCursor !== null;
  const list = useRef<VirtualizerHandle>(null);
  const { scroller, far, isStuck, toEnd, release } = useStickToEnd(!hasNewer);
  const [stillness] = useState(() => new Stillness());
  const paging = useRef(false);
  const lastLayout = useRef("");

  function page(side: Side) {
    if (paging.current || !cursorOf(window, side)) return;
    paging.current = true;
    // Rows added behind the others move nothing, so they need not wait.
    const ready = () => (side === "older" ? stillness.reached() : Promise.resolve());
    props
      .onPage(side, ready)
      .catch(toastFailure(`The ${side} turns did not load`))
      .finally(() => {
        paging.current = false;
      });
  }

  function indexAt(offset: number) {
    return list.current?.findItemIndex(list.current.scrollOffset + offset) ?? 0;
  }

  function onScroll() {
    stillness.onScroll();
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    if (scrollTop < LOAD_WITHIN_PX) page("older");
    if (scrollHeight - scrollTop - clientHeight < LOAD_WITHIN_PX) page("newer");
    props.onSight?.(indexAt(0), indexAt(clientHeight), isStuck());
  }

  const showEnd = hasNewer ? props.onEnd : toEnd;
  useImperativeHandle(props.ref, () => ({
    showEnd,
    release,
    page,
    showRow(index, above = 0) {
      release();
      list.current?.scrollToIndex(index, { align: "start", offset: -above });
    },
  }));

  useEffect(() => () => stillness.onScrollEnd(), [stillness]);

  const thin = useEffectEvent(() => {
    const reading = rows[indexAt(0)];
    // With few rows for its entries, what is dropped would be loaded again at once.
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = scroller.current ?? {};
    const isLong = scrollHeight - clientHeight > 2 * LOAD_WITHIN_PX;
    // New rows are measured in a frame, so only a layout that has outlasted one is final.
    const layout = `${rows.length}/${scrollTop}/${scrollHeight}`;
    const hasSettled = !paging.current && layout === lastLayout.current;
    lastLayout.current = layout;
    if (reading && isLong && hasSettled && stillness.holds()) onThin?.(reading);
  });
  const isCrowded = onThin !== undefined;
  useEffect(() => {
    if (!isCrowded) return;
    let frame = 0;
    const timer = setInterval(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => thin());
    }, THIN_CHECK_MS);
    return () => {
      clearInterval(timer);
      cancelAnimationFrame(frame);
    };
  }, [isCrowded]);

  // A page too short to scroll, or one that added no row, would never ask for the next one.
  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const timer = setTimeout(() => {
      const { scrollTop, scrollHeight, clientHeight } = element;
      if (scrollHeight <= clientHeight || (scrollTop <= 0 && !isStuck())) page("older");
      if (scrollHeight - scrollTop - clientHeight <= 1) page("newer");
    });
    return () => clearTimeout(timer);
  });

  return (
    <div className="item-list">
      <div
        ref={scroller}
        className="item-scroller"
        role="log"
        aria-live="off"
        aria-label={props.label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls what has focus
        tabIndex={0}
      >
        <div className={props.className}>
          <Virtualizer
            ref={list}
            scrollRef={scroller}
            data={rows}
            shift={window.prepended}
            bufferSize={OFFSCREEN_PX}
            onScroll={onScroll}
            onScrollEnd={() => stillness.onScrollEnd()}
          >
            {props.renderRow}
          </Virtualizer>
          {!hasNewer && props.children}
        </div>
      </div>
      {(far || hasNewer) && (
        <IconButton
          className="to-end"
          tone="plain"
          icon={ArrowDown}
          label="Go to the end"
          onClick={showEnd}
        />
      )}
    </div>
  );
}
