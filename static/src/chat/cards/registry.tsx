import "./cards.css";
import { type ComponentType, memo } from "react";
import type { Item } from "../../api/types";
import { Boundary } from "../../ui/Boundary";
import { Callout } from "../../ui/Callout";
import { AskCard } from "../asks/AskCard";
import { GroupLine } from "../tools/GroupLine";
import { ToolCard } from "../tools/ToolCard";
import { AnswerCard } from "./AnswerCard";
import { NoticeCard } from "./NoticeCard";
import { PromptCard } from "./PromptCard";
import type { CardProps } from "./props";
import { ThinkingCard } from "./ThinkingCard";
import { TurnLine } from "./TurnLine";

const CARDS: { [Kind in Item["kind"]]: ComponentType<CardProps<Kind>> } = {
  prompt: PromptCard,
  answer: AnswerCard,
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
  const { item, group, inGroup } = props;
  const Card = CARDS[item.kind] as ComponentType<typeof props>;
  return (
    <div className="item" data-kind={item.kind}>
      <Boundary failed={FAILED}>
        {group && <GroupLine group={group} />}
        {group?.open !== false && (
          <div className={inGroup ? "group-member" : undefined}>
            <Card {...props} />
          </div>
        )}
      </Boundary>
    </div>
  );
});
