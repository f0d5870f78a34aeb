import { Check, CircleSlash, SquareTerminal, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ItemOf, Schemas } from "../../api/types";
import { FoldCard } from "../cards/FoldCard";
import { byWhom, outcomeNote } from "./outcome";
import type { Answer } from "./useAnswer";

const ICONS = {
  allow: Check,
  allow_session: Check,
  remember: Check,
  deny: X,
  terminal: SquareTerminal,
  withdrawn: CircleSlash,
};

type SettledAskProps = {
  item: ItemOf<"ask">;
  outcome: Schemas["AskOutcome"];
  words: Partial<Record<Answer["decision"], string>>;
  target?: string;
  note?: ReactNode;
  children?: ReactNode;
};

export function SettledAsk({ item, outcome, words, target, note, children }: SettledAskProps) {
  const verbs = { terminal: "Answered in the terminal", withdrawn: "Not answered", ...words };
  return (
    <FoldCard
      id={item.id}
      icon={ICONS[outcome.decision]}
      verb={verbs[outcome.decision] ?? "Answered"}
      target={target}
      result={byWhom(item)}
      note={note ?? outcomeNote(item)}
    >
      {children}
    </FoldCard>
  );
}
