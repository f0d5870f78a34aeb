import { ChevronLeft, FoldVertical, Timer, Wrench } from "lucide-react";
import { useRef } from "react";
import { navigate, sessionPath } from "../app/route";
import { SearchField } from "../find/SearchField";
import { useFindKey } from "../find/useFindKey";
import { useIsPhone } from "../lib/viewport";
import { Button, IconButton } from "../ui/Button";
import { trajectoryPath } from "./place";
import type { Filter } from "./useSteps";

type ToolbarProps = {
  session: string;
  agent?: string;
  filter: Filter;
  onFilter: (filter: Filter) => void;
  byDuration: boolean;
  onByDuration: (byDuration: boolean) => void;
};

export function Toolbar({ session, agent, filter, onFilter, ...sizing }: ToolbarProps) {
  const phone = useIsPhone();
  const field = useRef<HTMLInputElement>(null);
  useFindKey(() => field.current?.select());

  const toggles = [
    {
      label: "Fold turns",
      icon: FoldVertical,
      pressed: filter.folded,
      toggle: () => onFilter({ ...filter, folded: !filter.folded }),
    },
    {
      label: "Hide tool calls",
      icon: Wrench,
      pressed: !filter.tools,
      toggle: () => onFilter({ ...filter, tools: !filter.tools }),
    },
    {
      label: "Size by duration",
      icon: Timer,
      pressed: sizing.byDuration,
      toggle: () => sizing.onByDuration(!sizing.byDuration),
    },
  ];

  return (
    <div className="trajectory-toolbar">
      {agent && (
        <Button
          small
          icon={ChevronLeft}
          onClick={() => navigate(trajectoryPath(session, { at: agent }))}
        >
          {phone ? "Caller" : "Back to the caller"}
        </Button>
      )}
      {phone && !agent && (
        <Button small icon={ChevronLeft} onClick={() => navigate(sessionPath(session))}>
          Chat
        </Button>
      )}
      <SearchField
        ref={field}
        label={agent ? "Search the subagent" : "Search steps"}
        onSearch={(q) => onFilter({ ...filter, q: q || undefined })}
      />
      {toggles.map(({ label, icon, pressed, toggle }) => (
        <IconButton
          key={label}
          small
          className="trajectory-toggle"
          icon={icon}
          label={label}
          aria-pressed={pressed}
          onClick={toggle}
        >
          <span>{label}</span>
        </IconButton>
      ))}
    </div>
  );
}
