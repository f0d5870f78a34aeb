import { Brain } from "lucide-react";
import { formatDuration } from "../../lib/format";
import { Markdown } from "../../text/Markdown";
import { FoldCard } from "./FoldCard";
import type { CardProps } from "./props";

export function ThinkingCard({ item }: CardProps<"thinking">) {
  const { duration_ms = 0 } = item.data;
  return (
    <FoldCard
      id={item.id}
      icon={Brain}
      verb="Thought"
      target={item.text.split("\n", 1)[0]}
      result={duration_ms >= 1000 ? formatDuration(duration_ms) : undefined}
    >
      {item.text && (
        <div className="card-text">
          <Markdown text={item.text} />
        </div>
      )}
    </FoldCard>
  );
}
