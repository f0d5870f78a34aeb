import { ChevronRight, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useFold } from "../folds";

/** More than any line has room for. */
const TARGET_CHARS_MAX = 300;

type Line = { icon: LucideIcon; verb: string; target?: string; result?: ReactNode };

type FoldLineProps = Line & { open: boolean; onToggle?: () => void };

export function FoldLine({ icon: Icon, verb, target, result, open, onToggle }: FoldLineProps) {
  const line = (
    <>
      <Icon />
      <span className="fold-verb">{verb}</span>{" "}
      {target && <span className="truncate">{target.slice(0, TARGET_CHARS_MAX)}</span>}{" "}
      {result && <span className="fold-result">{result}</span>}
    </>
  );
  if (!onToggle) return <div className="fold-line">{line}</div>;
  return (
    <button type="button" className="fold-line" aria-expanded={open} onClick={onToggle}>
      {line}
      <ChevronRight className="fold-chevron" />
    </button>
  );
}

type FoldCardProps = Line & {
  id: string;
  /** Shown under the line, open or not. */
  note?: ReactNode;
  /** Rendered only while the card is open. */
  children?: ReactNode;
};

/** One line, which opens on its details if it has any. */
export function FoldCard({ id, note, children, ...line }: FoldCardProps) {
  const [open, toggle] = useFold(id);
  return (
    <>
      <FoldLine {...line} open={open} onToggle={children ? toggle : undefined} />
      {note && <div className="fold-note">{note}</div>}
      {open && children && <div className="card-panes">{children}</div>}
    </>
  );
}
