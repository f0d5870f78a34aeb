import "./facts.css";
import type { Session } from "../api/types";
import { Dialog } from "../ui/Dialog";
import { CloseFacts } from "./Chip";
import { ModelSection, ModeSection } from "./ChoiceSections";
import { modelLabel } from "./choices";
import { ContextSection, CostSection } from "./UsageSections";
import { useWork, WorkSection } from "./work";

type FactsSheetProps = { session: Session; onClose: () => void };

/** All that the chips open, for a head that has no room for them. */
export default function FactsSheet({ session, onClose }: FactsSheetProps) {
  const running = useWork(session);
  return (
    <Dialog title={modelLabel(session)} onClose={onClose}>
      <CloseFacts value={onClose}>
        <div className="facts-sheet">
          {running.map((work) => (
            <WorkSection key={work.title} session={session} work={work} />
          ))}
          <ModelSection session={session} />
          <ContextSection session={session} />
          <ModeSection session={session} />
          <CostSection session={session} />
        </div>
      </CloseFacts>
    </Dialog>
  );
}
