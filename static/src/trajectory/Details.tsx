import { Bot, MessageSquareText, X } from "lucide-react";
import { useState } from "react";
import type { Session } from "../api/types";
import { itemPath, navigate } from "../app/route";
import { canDrive } from "../sessions/store";
import { Boundary } from "../ui/Boundary";
import { Button, IconButton } from "../ui/Button";
import { trajectoryPath } from "./place";
import { KIND_NAMES, type Step } from "./steps";
import { tabsOf } from "./tabs";

type DetailsProps = { session: Session; step: Step; onClose: () => void };

export function Details({ session, step, onClose }: DetailsProps) {
  const [wanted, setWanted] = useState<string>();
  const tabs = tabsOf(step, canDrive(session));
  const tab = tabs.find(({ name }) => name === wanted) ?? tabs[0];
  const item = step.item_id;

  return (
    <section className="step-details" aria-label="Step details">
      <header className="row">
        <span className="step-kind" data-kind={step.kind}>
          {KIND_NAMES[step.kind]}
        </span>
        <h2 className="grow truncate">{step.label || `Turn ${step.turn}`}</h2>
        {item && (
          <Button
            small
            icon={MessageSquareText}
            onClick={() => navigate(itemPath(session.id, item))}
          >
            Locate in chat
          </Button>
        )}
        <IconButton small icon={X} label="Close the details" onClick={onClose} />
      </header>
      {item && step.has_subagent && (
        <Button
          className="step-subagent"
          icon={Bot}
          onClick={() => navigate(trajectoryPath(session.id, { agent: item }))}
        >
          View subagent trajectory
        </Button>
      )}
      <div className="step-tabs">
        {tabs.map(({ name }) => (
          <Button
            key={name}
            small
            tone="quiet"
            aria-pressed={name === tab?.name}
            onClick={() => setWanted(name)}
          >
            {name}
          </Button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls what has focus */}
      <div key={`${step.id}/${tab?.name}`} className="step-tab" tabIndex={0}>
        <Boundary>{tab && <tab.View step={step} />}</Boundary>
      </div>
    </section>
  );
}
