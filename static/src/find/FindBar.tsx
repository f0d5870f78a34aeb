import { ChevronDown, ChevronUp, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { showItem } from "../chat/store";
import { isComposing, keepFocus } from "../lib/keys";
import { IconButton } from "../ui/Button";
import { ErrorNote } from "../ui/Callout";
import { Spinner } from "../ui/Spinner";
import { highlightMatches } from "./highlight";
import { closeFind, useFindBar } from "./open";
import { SearchField } from "./SearchField";
import { useMatches } from "./useMatches";

export function FindBar({ session }: { session: string }) {
  const { found, match, error, pending, search, move } = useMatches(session);
  const asked = useFindBar((bar) => bar.asked);
  const bar = useRef<HTMLElement>(null);
  const field = useRef<HTMLInputElement>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each request
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [asked]);

  const showMatch = useEffectEvent(() => {
    const chat = bar.current?.parentElement;
    if (!found || !chat) return undefined;
    if (match) showItem(session, match.item, "match");
    return highlightMatches(chat, found.query, match);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each match
  useEffect(() => showMatch(), [found]);

  function close() {
    bar.current?.parentElement?.querySelector<HTMLElement>("[role=log]")?.focus();
    closeFind();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event) || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") close();
    // The search starts at the end, so Enter goes on upwards.
    else if (field.current?.value === found?.query) move(event.shiftKey ? 1 : -1);
  }

  const stepper = { small: true, disabled: !found?.total, onMouseDown: keepFocus };
  return (
    <search ref={bar} className="find-bar">
      <div className="row">
        <SearchField
          ref={field}
          label="Find in conversation"
          onSearch={search}
          onKeyDown={onKeyDown}
        />
        <output>
          {pending && <Spinner />}
          {!pending && found?.total === 0 && "No matches"}
          {!pending &&
            match &&
            `${found?.number.toLocaleString()} of ${found?.total.toLocaleString()}`}
        </output>
        <IconButton {...stepper} icon={ChevronUp} label="Previous match" onClick={() => move(-1)} />
        <IconButton {...stepper} icon={ChevronDown} label="Next match" onClick={() => move(1)} />
        <IconButton small icon={X} label="Close find" onClick={close} />
      </div>
      <ErrorNote error={error} />
    </search>
  );
}
