import { type KeyboardEvent, useRef, useState } from "react";
import type { Session } from "../api/types";
import { renameSession } from "../sessions/actions";
import { Input } from "../ui/Field";

const NAME_CHARS_MAX = 200;

export function NameEditor({ session, onDone }: { session: Session; onDone: () => void }) {
  const [name, setName] = useState(session.name);
  // Removing the field blurs it, which must not save after Escape.
  const done = useRef(false);

  function finish(chosen: string) {
    if (done.current) return;
    done.current = true;
    if (chosen && chosen !== session.name) renameSession(session, chosen);
    onDone();
  }

  function onKeyDown({ key }: KeyboardEvent) {
    if (key === "Enter") finish(name.trim());
    if (key === "Escape") finish(session.name);
  }

  return (
    <Input
      autoFocus
      aria-label="Session name"
      className="grow"
      maxLength={NAME_CHARS_MAX}
      value={name}
      onChange={(event) => setName(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={() => finish(name.trim())}
      onKeyDown={onKeyDown}
    />
  );
}
