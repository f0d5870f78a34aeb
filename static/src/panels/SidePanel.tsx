import "./SidePanel.css";
import type { Session } from "../api/types";
import { Boundary } from "../ui/Boundary";
import type { Panel } from "./registry";

export function SidePanel({ panel, session }: { panel: Panel; session: Session }) {
  return (
    <section className="side-panel" aria-label={panel.label} data-wide={panel.wide}>
      <Boundary key={panel.name}>
        <panel.View session={session} />
      </Boundary>
    </section>
  );
}
