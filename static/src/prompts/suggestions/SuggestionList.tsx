import "./SuggestionList.css";
import { FileText, Folder } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { keepFocus } from "../../lib/keys";
import type { Suggestions } from "./useSuggestions";

/** Floats above its parent. The focus stays in the prompt box, which passes the keys on. */
export function SuggestionList({ listId, options, index, note, hint, choose }: Suggestions) {
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { current } = panel;
    current?.style.setProperty("width", `${current.parentElement?.offsetWidth}px`);
    current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  });
  if (options.length === 0 && !note && !hint) return null;

  return (
    <div ref={panel} className="suggestions">
      {options.length > 0 && (
        <div
          id={listId}
          role="listbox"
          aria-label="Suggestions"
          tabIndex={-1}
          onMouseDown={keepFocus}
        >
          {options.map((option, place) => (
            <button
              key={option.text}
              id={`${listId}-${place}`}
              type="button"
              role="option"
              className="suggestion"
              tabIndex={place === index ? 0 : -1}
              aria-selected={place === index}
              onClick={() => choose(option, true)}
            >
              {option.kind === "file" && <FileText />}
              {option.kind === "folder" && <Folder />}
              <span className="suggestion-text" data-kind={option.kind}>
                <span className="truncate">
                  <b>{option.label}</b> <span className="muted">{option.hint}</span>
                </span>
                <span className="truncate muted">{option.detail}</span>
              </span>
              {option.badge && <span className="suggestion-badge">{option.badge}</span>}
            </button>
          ))}
        </div>
      )}
      {(note || hint) && <p role="status">{note ?? `Arguments: ${hint}`}</p>}
    </div>
  );
}
