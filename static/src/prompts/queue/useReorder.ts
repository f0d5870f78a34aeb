import { type KeyboardEvent, type PointerEvent, useRef, useState } from "react";
import { toastFailure } from "../../ui/Toasts";
import type { Waiting } from "../waiting";
import { reorderPrompt } from "./actions";

type Drag = { key: string; to: number };

function moved(rows: Waiting[], { key, to }: Drag): Waiting[] {
  const rest = rows.filter((row) => row.key !== key);
  return [...rest.slice(0, to), ...rows.filter((row) => row.key === key), ...rest.slice(to)];
}

/** The row of the list that the pointer is on, or nearest to. */
function placeAt({ currentTarget, clientY }: PointerEvent<HTMLElement>): number {
  const rows = [...currentTarget.children];
  const above = rows.filter((row) => row.getBoundingClientRect().bottom < clientY).length;
  const place = Math.min(above, rows.length - 1);
  rows[place]?.scrollIntoView({ block: "nearest" });
  return place;
}

/** The queue in the order that the user has asked for, ahead of the server's word. */
export function useReorder(queue: Waiting[]) {
  const [unconfirmed, setUnconfirmed] = useState<Drag[]>([]);
  const [drag, setDrag] = useState<Drag>();
  const lastRequest = useRef(Promise.resolve());
  const placed = unconfirmed.reduce(moved, queue);

  function move(step: Drag) {
    const from = placed.findIndex(({ key }) => key === step.key);
    const prompt = placed[from]?.prompt;
    if (!prompt || step.to === from || step.to < 0 || step.to >= placed.length) return;
    const before = moved(placed, step)[step.to + 1]?.prompt;
    setUnconfirmed((steps) => [...steps, step]);
    lastRequest.current = lastRequest.current
      .then(() => reorderPrompt(prompt, before))
      .catch(toastFailure("Not moved"))
      .finally(() => setUnconfirmed((steps) => steps.filter((other) => other !== step)));
  }

  const gripProps = (key: string, place: number) => ({
    onPointerDown(event: PointerEvent<HTMLElement>) {
      if (event.button !== 0) return;
      // The list holds the pointer, since a row that changes its place would lose it.
      event.currentTarget.closest("ul")?.setPointerCapture(event.pointerId);
      setDrag({ key, to: place });
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      move({ key, to: event.key === "ArrowUp" ? place - 1 : place + 1 });
    },
  });

  const listProps = drag && {
    onPointerMove: (event: PointerEvent<HTMLElement>) => setDrag({ ...drag, to: placeAt(event) }),
    onPointerCancel: () => setDrag(undefined),
    onPointerUp(event: PointerEvent<HTMLElement>) {
      setDrag(undefined);
      move({ ...drag, to: placeAt(event) });
    },
  };
  return {
    rows: drag ? moved(placed, drag) : placed,
    dragged: drag?.key,
    move,
    gripProps,
    listProps,
  };
}
