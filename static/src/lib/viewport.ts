import { useSyncExternalStore } from "react";

// The style sheets use the same width.
const narrow = matchMedia("(max-width: 799px)");
const touch = matchMedia("(pointer: coarse)");

export const isPhone = () => narrow.matches;
export const isTouch = () => touch.matches;

function onWidthChange(changed: () => void) {
  narrow.addEventListener("change", changed);
  return () => narrow.removeEventListener("change", changed);
}

export function useIsPhone(): boolean {
  return useSyncExternalStore(onWidthChange, isPhone);
}

/** Safari lays its keyboard over the page, so the app is sized to what stays visible. */
export function followViewport() {
  const viewport = window.visualViewport;
  const { style } = document.documentElement;
  const measure = () => {
    const zoomed = viewport?.scale !== 1;
    style.setProperty("--viewport-height", zoomed ? "100dvh" : `${viewport.height}px`);
    style.setProperty("--viewport-top", zoomed ? "0px" : `${viewport.offsetTop}px`);
  };
  viewport?.addEventListener("resize", measure);
  viewport?.addEventListener("scroll", measure);
}

const roomy = matchMedia("(min-width: 1280px)");

function onRoomChange(changed: () => void) {
  roomy.addEventListener("change", changed);
  return () => roomy.removeEventListener("change", changed);
}

/** Whether the head has room for its chips. */
export function useIsRoomy(): boolean {
  return useSyncExternalStore(onRoomChange, () => roomy.matches);
}
