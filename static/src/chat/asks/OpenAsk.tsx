import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { guestMay } from "../../guest/guest";
import { openPanel } from "../../panels/registry";
import { Button } from "../../ui/Button";
import { Callout, ErrorNote } from "../../ui/Callout";
import type { CardProps } from "../cards/props";
import type { Answering } from "./useAnswer";

type OpenAskProps = CardProps<"ask"> & {
  icon: LucideIcon;
  title: string;
  answering: Answering;
  actions: ReactNode;
  children: ReactNode;
};

export function OpenAsk({
  item,
  canDrive,
  icon: Icon,
  title,
  answering,
  actions,
  children,
}: OpenAskProps) {
  const { terminal_only } = item.data;
  const mayAnswer = canDrive || guestMay("approve");
  const open = (
    <Button small onClick={() => openPanel({ id: item.session_id }, "terminal")}>
      Open the terminal
    </Button>
  );
  return (
    <section className="ask" aria-label={title}>
      <h2>
        <Icon /> {title}
      </h2>
      <fieldset disabled={answering.busy}>
        {children}
        <ErrorNote error={answering.error} />
        {!mayAnswer && <p className="muted">Waiting for the session’s owner.</p>}
        {mayAnswer && terminal_only && (
          <Callout action={canDrive && open}>Answer this in the terminal. {terminal_only}</Callout>
        )}
        {mayAnswer && !terminal_only && actions}
      </fieldset>
    </section>
  );
}
