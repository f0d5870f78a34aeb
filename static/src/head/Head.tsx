import "./Head.css";
import { CircleStop, Play } from "lucide-react";
import { useState } from "react";
import { currentUser } from "../account/me";
import type { Session } from "../api/types";
import { sessionPath } from "../app/route";
import { ViewHead } from "../app/ViewHead";
import { ToolsButton } from "../chat/ToolsButton";
import { baseName, withTilde } from "../lib/paths";
import { useShortcut } from "../lib/useShortcut";
import { useIsPhone, useIsRoomy } from "../lib/viewport";
import {
  closePanel,
  findPanel,
  isInMenu,
  openPanel,
  type Panel,
  panelsOf,
} from "../panels/registry";
import { isInTurn, resumeSession, stopTurn } from "../sessions/actions";
import { Status } from "../sessions/Status";
import { canDrive } from "../sessions/store";
import { WorkMark } from "../sessions/WorkMark";
import { ViewSwitch } from "../trajectory/entrances";
import { Button, IconButton } from "../ui/Button";
import { lazy } from "../ui/lazy";
import { ContextRing } from "./ContextRing";
import { NameEditor } from "./NameEditor";
import { SessionMenu } from "./SessionMenu";

const Chips = lazy(() => import("./Chips"), null);

export function Head({ session, panel }: { session: Session; panel?: Panel }) {
  const [renaming, setRenaming] = useState(false);
  const phone = useIsPhone();
  const roomy = useIsRoomy();
  const isAgent = session.kind !== "shell";
  const drives = canDrive(session);
  const folder = session.folder ?? "";
  const stop = drives && isInTurn(session) ? () => stopTurn(session) : undefined;
  const toggle = (name: string) =>
    panel?.name === name ? closePanel(session) : openPanel(session, name);

  useShortcut(
    { key: "j", mod: true },
    findPanel(session, "terminal") && (() => toggle("terminal")),
  );
  useShortcut({ key: ".", mod: true }, stop);

  return (
    <ViewHead up={panel && sessionPath(session.id)}>
      {renaming ? (
        <NameEditor session={session} onDone={() => setRenaming(false)} />
      ) : (
        <div className="head-title">
          <h1 className="truncate" title={session.name} onDoubleClick={() => setRenaming(drives)}>
            {session.name}
          </h1>
          <div className="head-facts">
            <Status session={session} />
            {isAgent && !roomy && (
              <>
                <ContextRing session={session} />
                <WorkMark session={session} />
              </>
            )}
            <span className="truncate" title={folder}>
              {phone ? baseName(folder) : withTilde(folder, currentUser().home)}
            </span>
          </div>
        </div>
      )}
      <ViewSwitch session={session} />
      {isAgent && roomy && <Chips session={session} />}
      {stop &&
        (phone ? (
          <IconButton icon={CircleStop} label="Stop" onClick={stop} />
        ) : (
          <Button small icon={CircleStop} onClick={stop}>
            Stop
          </Button>
        ))}
      {drives && session.status === "ended" && (
        <Button small icon={Play} onClick={() => resumeSession(session)}>
          Resume
        </Button>
      )}
      {!phone && <ToolsButton session={session} />}
      {panelsOf(session)
        .filter((one) => !isInMenu(one, phone))
        .map(({ name, icon, label }) => (
          <IconButton
            key={name}
            icon={icon}
            label={label}
            aria-pressed={panel?.name === name}
            onClick={() => toggle(name)}
          />
        ))}
      <SessionMenu session={session} onRename={() => setRenaming(true)} />
    </ViewHead>
  );
}
