import "./asks.css";
import type { CardProps } from "../cards/props";
import { PermissionCard } from "./PermissionCard";
import { PlanCard } from "./PlanCard";
import { QuestionCard } from "./QuestionCard";

const ASK_CARDS = { permission: PermissionCard, question: QuestionCard, plan: PlanCard };

export function AskCard(props: CardProps<"ask">) {
  const Card = ASK_CARDS[props.item.data.ask];
  return <Card {...props} />;
}
