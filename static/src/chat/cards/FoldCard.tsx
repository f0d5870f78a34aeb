import { ChevronRight, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useFold } from "../folds";

type FoldCardProps = {
  id: string;
  icon: LucideIcon;
  verb: string;
  target?: string;
  result?: ReactNode;
  /** Shown under the line, open or not. */
  note?: ReactNode;
  /** Rendered only while the card is open. */
  children?: ReactNode;
};

/** One line, which opens on its details if it has any. */
export function FoldCard({ id, icon: Icon, verb, target, result, note, children }: FoldCardProps) {
  const [open, toggle] = useFold(id);
  const line = (
    <>
      <Icon />
      <span className="fold-verb">{verb}</span>{" "}
      {target && <span className="truncate">{target}</span>}{" "}
      {result && <span className="fold-result">{result}</span>}
    </>
  );
  return (
    <>
      {children ? (
        <button type="button" className="fold-line" aria-expanded={open} onClick={toggle}>
          {line}
          <ChevronRight className="fold-chevron" />
        </button>
      ) : (
        <div className="fold-line">{line}</div>
      )}
      {note && <div className="fold-note">{note}</div>}
      {open && children && <div className="card-panes">{children}</div>}
    </>
  );
}
