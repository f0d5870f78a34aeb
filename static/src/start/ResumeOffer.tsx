import "./ResumeOffer.css";
import { ChevronDown, ChevronUp, X } from "lucide-react";
import { useState } from "react";
import { api, call } from "../api/client";
import type { Session } from "../api/types";
import { plural } from "../lib/format";
import { baseName } from "../lib/paths";
import { useAction } from "../lib/useAction";
import { Button, IconButton } from "../ui/Button";
import { ErrorNote } from "../ui/Callout";
import { Spinner } from "../ui/Spinner";

const naming = (sessions: Session[]) => ({ body: { session_ids: sessions.map(({ id }) => id) } });
const dismiss = (sessions: Session[]) => call(api.POST("/lost-sessions/dismiss", naming(sessions)));

export default function ResumeOffer({ sessions }: { sessions: Session[] }) {
  const offered = sessions.filter(({ resume_offer }) => resume_offer === "open");
  return (
    <section className="resume-offer" aria-label="Sessions to resume">
      {offered.length > 0 ? (
        <Choice offered={offered} />
      ) : (
        <div className="row">
          <Spinner />
          <p role="status">Resuming three at a time: {sessions.length} still to start.</p>
        </div>
      )}
    </section>
  );
}

function Choice({ offered }: { offered: Session[] }) {
  const [unfolded, setUnfolded] = useState(false);
  const [unticked, setUnticked] = useState<string[]>([]);
  const ticked = offered.filter(({ id }) => !unticked.includes(id));
  const midTurn = offered.filter((session) => session.ended_in_turn).length;
  const toggle = (id: string) =>
    setUnticked(unticked.includes(id) ? unticked.filter((one) => one !== id) : [...unticked, id]);

  const settle = useAction(async (wanted: Session[]) => {
    const left = offered.filter((session) => !wanted.includes(session));
    if (wanted.length > 0) await call(api.POST("/lost-sessions/resume", naming(wanted)));
    if (left.length > 0) await dismiss(left);
  });

  return (
    <>
      <div className="row">
        <p className="grow" role="status">
          {plural(offered.length, "session")} ended when the server stopped
          {midTurn > 0 && `, ${midTurn} in the middle of a turn`}.
        </p>
        <Button
          small
          tone="primary"
          disabled={settle.pending || ticked.length === 0}
          onClick={() => settle.run(ticked)}
        >
          Resume {ticked.length === offered.length ? "all" : ticked.length}
        </Button>
        <IconButton
          small
          icon={unfolded ? ChevronUp : ChevronDown}
          label="Choose which to resume"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        />
        <IconButton small icon={X} label="Leave them ended" onClick={() => settle.run([])} />
      </div>
      <ErrorNote error={settle.error} />
      {unfolded && (
        <ul className="plain-list">
          {offered.map(({ id, name, folder = "", ended_in_turn }) => (
            <li key={id}>
              <label className="row">
                <input
                  type="checkbox"
                  checked={!unticked.includes(id)}
                  onChange={() => toggle(id)}
                />
                <span className="truncate">{name}</span>
                <span className="truncate muted">{baseName(folder)}</span>
                {ended_in_turn && <span className="resume-mark">mid-turn</span>}
              </label>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
