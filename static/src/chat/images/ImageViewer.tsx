import { Scan, ZoomIn, ZoomOut } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, useEffect, useRef, useState } from "react";
import { IconButton } from "../../ui/Button";
import { ErrorNote } from "../../ui/Callout";
import { useImage } from "./useImage";

const SCALE_MAX = 32;
const ZOOM_STEP = 1.5;
const WHEEL_PX_PER_STEP = 200;
const KEY_STEP_PX = 60;

type Point = { x: number; y: number };
/** `x` and `y` are from the middle of the stage to the middle of the image. */
type View = Point & { scale: number };

const CENTRE = { x: 0, y: 0 };
const FITTED = { ...CENTRE, scale: 1 };
const ARROWS = new Map([
  ["ArrowLeft", { x: KEY_STEP_PX, y: 0 }],
  ["ArrowRight", { x: -KEY_STEP_PX, y: 0 }],
  ["ArrowUp", { x: 0, y: KEY_STEP_PX }],
  ["ArrowDown", { x: 0, y: -KEY_STEP_PX }],
]);

/** What lies under `around` stays there. */
function zoomed(view: View, factor: number, around: Point = CENTRE): View {
  const scale = Math.min(view.scale * factor, SCALE_MAX);
  if (scale <= 1) return FITTED;
  const grown = scale / view.scale;
  return {
    scale,
    x: around.x + (view.x - around.x) * grown,
    y: around.y + (view.y - around.y) * grown,
  };
}

function moved(view: View, by: Point): View {
  return { ...view, x: view.x + by.x, y: view.y + by.y };
}

function distance(from: Point, to: Point): number {
  return Math.max(Math.hypot(to.x - from.x, to.y - from.y), 1);
}

function pointIn(stage: Element, { clientX, clientY }: { clientX: number; clientY: number }) {
  const { left, top, width, height } = stage.getBoundingClientRect();
  return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
}

export function ImageViewer({ url, title }: { url: string; title: string }) {
  const { source, failure } = useImage(url);
  const [view, setView] = useState(FITTED);
  const stage = useRef<HTMLDivElement>(null);
  const [pointers] = useState(() => new Map<number, Point>());

  // React's own wheel listener is passive, and would let a trackpad's pinch zoom the page.
  useEffect(() => {
    const element = stage.current;
    if (!element) return;
    const onWheel = (event: WheelEvent) => {
      event.preventDefault();
      const factor = ZOOM_STEP ** (-event.deltaY / WHEEL_PX_PER_STEP);
      setView((known) => zoomed(known, factor, pointIn(element, event)));
    };
    element.addEventListener("wheel", onWheel, { passive: false });
    return () => element.removeEventListener("wheel", onWheel);
  }, []);

  function onPointerDown(event: PointerEvent) {
    event.currentTarget.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointIn(event.currentTarget, event));
  }

  function onPointerMove(event: PointerEvent) {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = pointIn(event.currentTarget, event);
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other)
      setView((known) => zoomed(known, distance(other, to) / distance(other, from), other));
    else setView((known) => moved(known, { x: to.x - from.x, y: to.y - from.y }));
  }

  function onKeyDown({ key }: KeyboardEvent) {
    if (key === "+" || key === "=") setView(zoomed(view, ZOOM_STEP));
    else if (key === "-") setView(zoomed(view, 1 / ZOOM_STEP));
    else setView(moved(view, ARROWS.get(key) ?? CENTRE));
  }

  return (
    <>
      <ErrorNote error={failure} />
      <div
        ref={stage}
        className="viewer-stage image-stage"
        role="application"
        aria-label="Drag or use the arrow keys to move the image"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys
        tabIndex={0}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onLostPointerCapture={({ pointerId }) => pointers.delete(pointerId)}
        onKeyDown={onKeyDown}
      >
        {source && (
          <img
            src={source}
            alt={title}
            draggable={false}
            style={{ transform: `translate(${view.x}px, ${view.y}px) scale(${view.scale})` }}
          />
        )}
      </div>
      <div className="viewer-controls">
        <IconButton
          icon={ZoomOut}
          label="Zoom out"
          onClick={() => setView(zoomed(view, 1 / ZOOM_STEP))}
        />
        <IconButton
          icon={ZoomIn}
          label="Zoom in"
          onClick={() => setView(zoomed(view, ZOOM_STEP))}
        />
        <IconButton icon={Scan} label="Fit" onClick={() => setView(FITTED)} />
        <span className="grow" />
        <a className="web-link" href={url} target="_blank" rel="noopener">
          Open the original
        </a>
      </div>
    </>
  );
}
