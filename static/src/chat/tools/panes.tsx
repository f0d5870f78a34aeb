import type { ReactNode } from "react";
import { Code } from "../../text/Code";
import { Markdown } from "../../text/Markdown";
import { asText } from "../untrusted";
import type { Call } from "./view";

const ENTRIES_MAX = 500;

export function Output({ call }: { call: Call }) {
  if (!call.output) return null;
  const looksLikeJson = /^\s*(\{\s*"|\[\s*[{"])/.test(call.output);
  return <Code text={call.output} language={looksLikeJson ? "json" : undefined} wrap />;
}

/** The output of a call that did not go through, for a view that has no use for any other. */
export function Refusal({ call }: { call: Call }) {
  return call.status === "done" ? null : <Output call={call} />;
}

export function FullInput({ call }: { call: Call }) {
  return <Code text={JSON.stringify(call.input, null, 2)} language="json" wrap />;
}

export function Prose({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <div className="card-text">
      <Markdown text={text} />
    </div>
  );
}

function Scroller({ children }: { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what has focus
    <div className="tool-scroller" tabIndex={0}>
      {children}
    </div>
  );
}

/** "run_in_background" and "delaySeconds" as words. */
function labelOf(field: string): string {
  return field.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase();
}

/** Every field of the input but those that the view shows itself, so that none goes unseen. */
export function Fields({ call, except = [] }: { call: Call; except?: string[] }) {
  const fields = Object.entries(call.input).filter(([name]) => !except.includes(name));
  if (fields.length === 0) return null;
  return (
    <Scroller>
      <dl className="tool-fields">
        {fields.slice(0, ENTRIES_MAX).map(([name, value]) => (
          <div key={name}>
            <dt>{labelOf(name)}</dt>
            <dd>{asText(value) || JSON.stringify(value)}</dd>
          </div>
        ))}
      </dl>
    </Scroller>
  );
}

type EntriesProps = { of: unknown[]; children: (entry: unknown) => ReactNode };

export function Entries({ of, children }: EntriesProps) {
  if (of.length === 0) return null;
  return (
    <Scroller>
      <ul className="tool-entries plain-list">
        {of.slice(0, ENTRIES_MAX).map((entry, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a call's entries have no ids, and never move
          <li key={index}>{children(entry)}</li>
        ))}
        {of.length > ENTRIES_MAX && <li className="muted">and {of.length - ENTRIES_MAX} more</li>}
      </ul>
    </Scroller>
  );
}

export function WebLink({ url, children }: { url: string; children?: string }) {
  if (!/^https?:\/\//i.test(url)) return children || url;
  return (
    <a className="web-link" href={url} title={url} target="_blank" rel="noopener noreferrer">
      {children || url}
    </a>
  );
}
