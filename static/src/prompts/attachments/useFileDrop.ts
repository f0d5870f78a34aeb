import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import { type Picked, pickTransfer } from "./picks";

/** Takes files dropped anywhere on the chat that holds `inside`. True while some hover over it. */
export function useFileDrop(
  inside: RefObject<HTMLElement | null>,
  onPick: (picks: Picked[]) => void,
) {
  const [hovering, setHovering] = useState(false);

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHovering(event.type === "dragover");
    if (event.type === "drop") pickTransfer(event.dataTransfer).then(onPick);
  });

  useEffect(() => {
    const area = inside.current?.closest<HTMLElement>(".chat");
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      area?.addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, [inside]);

  return hovering;
}
