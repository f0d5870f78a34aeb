import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, CornerDownLeft } from "lucide-react";
import { keepFocus } from "../lib/keys";
import type { Screen } from "./screen";

const KEYS = [
  { label: "Left", keys: "\x1b[D", icon: ArrowLeft },
  { label: "Down", keys: "\x1b[B", icon: ArrowDown },
  { label: "Up", keys: "\x1b[A", icon: ArrowUp },
  { label: "Right", keys: "\x1b[C", icon: ArrowRight },
  { label: "Enter", keys: "\r", icon: CornerDownLeft },
];

/** The keys that a phone's keyboard lacks. */
export function KeyBar({ screen, ctrl }: { screen: Screen; ctrl: boolean }) {
  function holdCtrl() {
    screen.toggleCtrl();
    screen.focus();
  }
  return (
    <fieldset className="key-bar" aria-label="Terminal keys" onMouseDown={keepFocus}>
      <button type="button" onClick={() => screen.press("\x1b")}>
        Esc
      </button>
      <button type="button" onClick={() => screen.press("\t")}>
        Tab
      </button>
      <button type="button" aria-pressed={ctrl} onClick={holdCtrl}>
        Ctrl
      </button>
      {KEYS.map(({ label, keys, icon: Icon }) => (
        <button key={label} type="button" aria-label={label} onClick={() => screen.press(keys)}>
          <Icon />
        </button>
      ))}
    </fieldset>
  );
}
