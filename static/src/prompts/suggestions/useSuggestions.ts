import { type KeyboardEvent, useId, useState } from "react";
import { api, call, inSession } from "../../api/client";
import type { Session } from "../../api/types";
import { useLoaded } from "../../lib/useLoaded";
import { commandOptions, type Option, pathOption, type Token, tokenAt } from "./options";

function useOptions({ id, status }: Session, text: string, token: Token | undefined) {
  // Loaded at each new "/", since Claude writes commands too. A start settles which are the user's.
  const commands = useLoaded(text.startsWith("/") ? `${id} ${status}` : undefined, () =>
    call(api.GET("/sessions/{session}/commands", inSession(id))),
  );
  const params = { path: { session: id }, query: { q: token?.query } };
  const paths = useLoaded(token?.kind === "path" ? `${id} ${token.query}` : undefined, () =>
    call(api.GET("/sessions/{session}/paths", { params })),
  );
  const known = commands.data?.commands ?? [];

  if (token?.kind === "command") {
    return { options: commandOptions(known, token.query), note: commands.error };
  }
  if (token?.kind === "path") {
    const partial = paths.data?.partial ? "The folder is too large to search whole." : undefined;
    const options = paths.data?.paths.map(pathOption) ?? [];
    return { options, note: paths.error ?? partial, outdated: paths.pending };
  }
  const chosen = known.find(({ name }) => text === `/${name} `);
  return { options: [], hint: chosen?.argument_hint };
}

type Edit = (text: string, caret: number) => void;

/** `caret` is undefined while the box lacks the focus. */
export function useSuggestions(
  session: Session,
  text: string,
  caret: number | undefined,
  edit: Edit,
) {
  const listId = useId();
  const [dismissed, setDismissed] = useState<string>();
  const [moved, setMoved] = useState({ text, index: 0 });
  const token = caret === undefined || dismissed === text ? undefined : tokenAt(text, caret);
  const { options, note, hint, outdated } = useOptions(session, text, token);
  const index = moved.text === text && moved.index < options.length ? moved.index : 0;
  if (dismissed !== undefined && dismissed !== text) setDismissed(undefined);

  function choose(option: Option, open = false) {
    if (!token) return;
    const opened = open && option.opened !== text.slice(token.start, token.end) && option.opened;
    const head = text.slice(0, token.start) + (opened || `${option.text} `);
    const tail = text.slice(token.end);
    edit(head + (opened ? tail : tail.replace(/^ /, "")), head.length);
  }

  /** Whether the key was the list's. */
  function takeKey({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const option = options[index];
    if (key === "Escape" && (option || note)) setDismissed(text);
    else if (!option || shiftKey || ctrlKey || metaKey) return false;
    else if (key === "ArrowDown" || key === "ArrowUp") {
      const step = key === "ArrowDown" ? 1 : options.length - 1;
      setMoved({ text, index: (index + step) % options.length });
    } else if (key !== "Tab" && key !== "Enter") return false;
    else if (key === "Enter" && option.kind === "command" && option.text === text) return false;
    else if (!outdated) choose(option, key === "Tab");
    return true;
  }

  const isOpen = options.length > 0;
  const boxProps = {
    "aria-autocomplete": "list",
    "aria-controls": isOpen ? listId : undefined,
    "aria-activedescendant": isOpen ? `${listId}-${index}` : undefined,
  } as const;
  return { listId, options, index, note, hint, choose, takeKey, boxProps };
}

export type Suggestions = ReturnType<typeof useSuggestions>;
