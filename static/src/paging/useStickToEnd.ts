import { useEffectEvent, useLayoutEffect, useRef, useState } from "react";

const END_SLACK_PX = 4;
const FAR_FROM_END_PX = 200;
/** While rows around a jump are measured, the list can seem to be at its end. */
const RELEASE_MS = 500;
const CORRECTION_MS = 500;

/** Keeps a scroller at its end while its content grows, until the reader moves up. */
export function useStickToEnd(hasEnd: boolean) {
  const scroller = useRef<HTMLDivElement>(null);
  const stuck = useRef(hasEnd);
  const releasedUntil = useRef(0);
  const mayStick = useEffectEvent(() => hasEnd && performance.now() > releasedUntil.current);
  const [far, setFar] = useState(false);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    let lastTop = 0;
    let lastHeight = 0;
    let correction = { px: 0, until: 0 };

    const measure = () => {
      const distance = element.scrollHeight - element.scrollTop - element.clientHeight;
      // When rows above shrink at the end, the browser and the list each move the offset by as much.
      const now = performance.now();
      const shrunk = lastHeight - element.scrollHeight;
      if (now > correction.until) correction.px = 0;
      if (shrunk > 0) correction = { px: correction.px + 2 * shrunk, until: now + CORRECTION_MS };
      const rise = Math.max(lastTop - element.scrollTop, 0);
      if (distance <= END_SLACK_PX) stuck.current ||= mayStick();
      else if (rise > correction.px + 1) stuck.current = false;
      else if (stuck.current && rise > 1) element.scrollTop = element.scrollHeight;
      correction.px = Math.max(correction.px - rise, 0);
      lastTop = element.scrollTop;
      lastHeight = element.scrollHeight;
      setFar(!stuck.current && distance > FAR_FROM_END_PX);
    };
    const observer = new ResizeObserver(() => {
      measure();
      if (stuck.current) element.scrollTop = element.scrollHeight;
      measure();
    });
    // What the reader unfolds stays under their finger.
    const onClick = ({ target }: Event) => {
      if ((target as Element).closest("[aria-expanded=false]")) stuck.current = false;
    };

    observer.observe(element);
    observer.observe(element.firstElementChild);
    element.addEventListener("scroll", measure);
    element.addEventListener("click", onClick);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", measure);
      element.removeEventListener("click", onClick);
    };
  }, []);

  function toEnd() {
    stuck.current = true;
    scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }

  function release() {
    stuck.current = false;
    releasedUntil.current = performance.now() + RELEASE_MS;
  }
  return { scroller, far, isStuck: () => stuck.current, toEnd, release };
}
