import { Eraser, FoldVertical, Info, ListChecks, Power, TextQuote } from "lucide-react";
import { Code } from "../../text/Code";
import { useFold } from "../folds";
import { useWholeItem } from "../useWholeItem";
import type { CardProps } from "./props";

const ICONS = {
  cleared: Eraser,
  compacted: FoldVertical,
  output: TextQuote,
  task: ListChecks,
  ended: Power,
  other: Info,
};

export function NoticeCard({ item }: CardProps<"notice">) {
  const [open, toggle] = useFold(item.id);
  const { text, data } = useWholeItem(item, open || item.data.topic === "output").item;
  const Icon = ICONS[data.topic];

  if (data.topic === "output") {
    return (
      <div className="card-panes">
        <Code text={[text, data.detail].filter(Boolean).join("\n")} wrap />
      </div>
    );
  }
  return (
    <>
      <div className="notice">
        <Icon />
        <p>
          {text}{" "}
          {data.detail && (
            <button type="button" aria-expanded={open} onClick={toggle}>
              Details
            </button>
          )}
        </p>
      </div>
      {open && data.detail && (
        <div className="card-panes">
          <Code text={data.detail} wrap />
        </div>
      )}
    </>
  );
}
