import "./Diff.css";
import { structuredPatch } from "diff";
import { useMemo, useState } from "react";
import type { Hunk } from "../api/types";
import { plural } from "../lib/format";
import { Button } from "../ui/Button";
import { CodeScroller } from "./Code";

const LINES_AT_ONCE = 500;
const EDIT_LENGTH_MAX = 1000;

type Line = { key: number; sign: string; number?: number; text: string };

function toLines(hunks: Hunk[]): Line[] {
  const lines: Line[] = [];
  for (const hunk of hunks) {
    if (lines.length > 0) lines.push({ key: lines.length, sign: "⋯", text: "" });
    let oldNumber = hunk.old_start;
    let newNumber = hunk.new_start;
    for (const line of hunk.lines.filter((text) => !text.startsWith("\\"))) {
      const sign = line.charAt(0);
      lines.push({
        key: lines.length,
        sign,
        number: sign === "-" ? oldNumber : newNumber,
        text: line.slice(1),
      });
      if (sign !== "+") oldNumber++;
      if (sign !== "-") newNumber++;
    }
  }
  return lines;
}

export function Diff({ hunks, numbered = true }: { hunks: Hunk[]; numbered?: boolean }) {
  const lines = useMemo(() => toLines(hunks), [hunks]);
  const [shown, setShown] = useState(LINES_AT_ONCE);
  return (
    <CodeScroller>
      <div className="diff">
        {lines.slice(0, shown).map(({ key, sign, number, text }) => (
          <div key={key} className="diff-line" data-sign={sign}>
            {numbered && <span className="diff-number">{number}</span>}
            <span className="diff-sign">{sign}</span>
            <span className="grow">{text}</span>
          </div>
        ))}
        {lines.length > shown && (
          <Button small tone="quiet" onClick={() => setShown(shown + LINES_AT_ONCE)}>
            Show more ({plural(lines.length - shown, "line")} left)
          </Button>
        )}
      </div>
    </CodeScroller>
  );
}

function compare(before: string, after: string): Hunk[] {
  const options = { context: Number.POSITIVE_INFINITY, maxEditLength: EDIT_LENGTH_MAX };
  const signed = (sign: string, text: string) => text.split("\n").map((line) => sign + line);
  const patch = structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", options);
  const lines = patch?.hunks[0]?.lines ?? [...signed("-", before), ...signed("+", after)];
  return [{ old_start: 1, new_start: 1, lines }];
}

/** A change whose place in the file is not known yet. */
export function Replacement({ before, after }: { before: string; after: string }) {
  const hunks = useMemo(() => compare(before, after), [before, after]);
  return <Diff hunks={hunks} numbered={false} />;
}
