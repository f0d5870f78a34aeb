import type { MouseEvent, KeyboardEvent as ReactKeyboardEvent } from "react";

/** Safari sends the key that confirms a candidate after compositionend, with this code. */
const IME_KEY_CODE = 229;

export const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
export const MOD_LABEL = IS_APPLE ? "⌘" : "Ctrl";

export function isComposing(event: ReactKeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;
}

export function hasMod(event: KeyboardEvent): boolean {
  return IS_APPLE ? event.metaKey : event.ctrlKey;
}

export function isTyping(event: KeyboardEvent): boolean {
  const fields = "input, textarea, select, [role=dialog], [role=menu]";
  return event.target instanceof Element && event.target.closest(fields) !== null;
}

/** For a button's `onMouseDown`: a phone's keyboard closes when its field loses the focus. */
export function keepFocus(event: MouseEvent) {
  event.preventDefault();
}
