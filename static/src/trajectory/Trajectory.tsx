import "./Trajectory.css";
import { ListTree, SearchX } from "lucide-react";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { Session } from "../api/types";
import { navigate, navigateUp } from "../app/route";
import { useIsPhone } from "../lib/viewport";
import { PagedList, type PagedListHandle } from "../paging/PagedList";
import { CROWDED_ENTRIES } from "../paging/window";
import { Failure } from "../ui/Boundary";
import { EmptyState } from "../ui/EmptyState";
import { Loading } from "../ui/Spinner";
import { Details } from "./Details";
import { Line } from "./Line";
import { Minimap } from "./Minimap";
import { trajectoryPath, usePlace } from "./place";
import type { Step } from "./steps";
import { Toolbar } from "./Toolbar";
import { type Filter, type Ledger, useSteps } from "./useSteps";

const ROOM_ABOVE_STEP_PX = 120;

/** The step that the address names. It stays open when the list moves on without it. */
function useChosenStep(ledger: Ledger | undefined, at: string | undefined) {
  const id = at && ledger?.around?.at === at ? ledger.around.step : at;
  const listed = ledger?.items.find((step) => step.id === id);
  const [last, setLast] = useState<{ at: string; step: Step }>();
  if (at && listed && (listed !== last?.step || at !== last.at)) setLast({ at, step: listed });
  return listed ?? (last?.at === at ? last?.step : undefined);
}

export default function Trajectory({ session }: { session: Session }) {
  const place = usePlace();
  const phone = useIsPhone();
  const [filter, setFilter] = useState<Filter>({ tools: true, folded: false });
  const [byDuration, setByDuration] = useState(false);
  const [sight, setSight] = useState<[number, number]>();
  const steps = useSteps(session.id, place, filter);
  const { ledger } = steps;
  const chosen = useChosenStep(ledger, place.at);
  const list = useRef<PagedListHandle>(null);
  const pathTo = (at?: string) => trajectoryPath(session.id, { agent: ledger?.agent, at });

  // On a phone the details cover the list, so Back closes them.
  const choose = (step: Step) => navigate(pathTo(step.id), { replace: !phone });

  function show(step: Step) {
    list.current?.showRow(ledger?.items.indexOf(step) ?? 0, ROOM_ABOVE_STEP_PX);
  }

  const onLoaded = useEffectEvent(() => {
    setSight(undefined);
    const step = ledger?.items.find(({ id }) => id === ledger.around?.step);
    if (step) show(step);
    // An item of a subagent does not say so in its address.
    if (ledger && ledger.agent !== place.agent) navigate(pathTo(place.at), { replace: true });
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each load
  useLayoutEffect(() => onLoaded(), [ledger?.load]);

  const onMoved = useEffectEvent(() => {
    if (ledger && place.at && !chosen && ledger.agent === place.agent) steps.reload(false);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each place
  useEffect(() => onMoved(), [place.at]);

  function content() {
    if (steps.error) return <Failure error={steps.error} />;
    if (!ledger) return <Loading />;
    if (ledger.items.length === 0) return <NoSteps query={filter.q} />;
    const firstOfTurn = (index: number) =>
      ledger.items[index - 1]?.turn !== ledger.items[index]?.turn;
    return (
      <>
        <Minimap
          steps={ledger.items}
          byDuration={byDuration}
          chosen={chosen}
          sight={sight}
          onChoose={(step) => {
            show(step);
            if (!phone) choose(step);
          }}
        />
        <PagedList
          key={ledger.load}
          ref={list}
          label="Trajectory"
          className="ledger"
          rows={ledger.items}
          window={ledger}
          onPage={steps.loadPage}
          onEnd={() => steps.reload(true)}
          onThin={ledger.items.length > CROWDED_ENTRIES ? steps.thin : undefined}
          onSight={(first, last, atEnd) => {
            setSight([ledger.items[first]?.position ?? 0, ledger.items[last]?.position ?? 0]);
            steps.noteFollowsEnd(atEnd);
          }}
          renderRow={(step, index) => (
            <Line
              key={step.id}
              step={step}
              marksTurn={firstOfTurn(index)}
              chosen={step.id === chosen?.id}
              onChoose={choose}
            />
          )}
        />
      </>
    );
  }

  return (
    <div className="trajectory" data-covered={phone && chosen !== undefined}>
      <div className="trajectory-main">
        <Toolbar
          session={session.id}
          agent={ledger?.agent}
          filter={filter}
          onFilter={setFilter}
          byDuration={byDuration}
          onByDuration={setByDuration}
        />
        {content()}
      </div>
      {chosen && <Details session={session} step={chosen} onClose={() => navigateUp(pathTo())} />}
    </div>
  );
}

function NoSteps({ query }: { query?: string }) {
  if (query) {
    return (
      <EmptyState icon={SearchX} title="No step matches">
        Try other words.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ListTree} title="No steps yet">
      Every prompt, response and tool call is listed here as it happens.
    </EmptyState>
  );
}
