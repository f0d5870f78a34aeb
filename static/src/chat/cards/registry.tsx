import "./cards.css";
import { type ComponentType, memo } from "react";
import type { Item } from "../../api/types";
import { Markdown } from "../../text/Markdown";
import { Boundary } from "../../ui/Boundary";
import { Callout } from "../../ui/Callout";
import { AskCard } from "../asks/AskCard";
import { ToolCard } from "../tools/ToolCard";
import { NoticeCard } from "./NoticeCard";
import { PromptCard } from "./PromptCard";
import type { CardProps } from "./props";
import { ThinkingCard } from "./ThinkingCard";
import { TurnLine } from "./TurnLine";

const CARDS: { [Kind in Item["kind"]]: ComponentType<CardProps<Kind>> } = {
  prompt: PromptCard,
  answer: ({ item }) => <Markdown text={item.text} />,
  thinking: ThinkingCard,
  tool: ToolCard,
  ask: AskCard,
  turn_end: TurnLine,
  notice: NoticeCard,
};

const FAILED = (
  <Callout>This part of the conversation can’t be shown. The terminal has it.</Callout>
);

export const ItemRow = memo(function ItemRow(props: CardProps<Item["kind"]>) {
  const Card = CARDS[props.item.kind] as ComponentType<typeof props>;
  return (
    <div className="item" data-kind={props.item.kind}>
      <Boundary failed={FAILED}>
        <Card {...props} />
      </Boundary>
    </div>
  );
});
