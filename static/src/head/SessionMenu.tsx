import { Ellipsis, Link2, Pencil, Power, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import type { Session } from "../api/types";
import { sessionPath, urlOf } from "../app/route";
import { ToolsButton } from "../chat/ToolsButton";
import { FindMenuItem } from "../find/FindMenuItem";
import { copyText } from "../lib/clipboard";
import { useIsPhone, useIsRoomy } from "../lib/viewport";
import { isInMenu, openPanel, panelsOf } from "../panels/registry";
import { closeSession, isInTurn } from "../sessions/actions";
import { canDrive } from "../sessions/store";
import { ViewMenuItem } from "../trajectory/entrances";
import { IconButton } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { lazy } from "../ui/lazy";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu";
import { backgroundCount } from "./choices";
import { useOpenHere } from "./useOpenHere";

const FactsSheet = lazy(() => import("./FactsSheet"), null);

export function SessionMenu({ session, onRename }: { session: Session; onRename: () => void }) {
  const [confirming, setConfirming] = useState(false);
  const phone = useIsPhone();
  const roomy = useIsRoomy();
  const [showsFacts, setShowsFacts] = useOpenHere();
  const drives = canDrive(session);
  const shell = session.kind === "shell";
  const closable = drives && session.status !== "ended";
  const close = () => closeSession(session);
  // An idle agent resumes with nothing lost.
  const isBusy = shell || isInTurn(session) || backgroundCount(session) > 0;
  const requestClose = () => (isBusy ? setConfirming(true) : close());

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="Session menu" />}>
        {!shell && !roomy && (
          <MenuItem icon={SlidersHorizontal} onClick={() => setShowsFacts(true)}>
            Model, mode and usage
          </MenuItem>
        )}
        {panelsOf(session)
          .filter((panel) => isInMenu(panel, phone))
          .map(({ name, icon, label }) => (
            <MenuItem key={name} icon={icon} onClick={() => openPanel(session, name)}>
              {label}
            </MenuItem>
          ))}
        {!shell && <MenuSeparator />}
        {drives && (
          <MenuItem icon={Pencil} onClick={onRename}>
            Rename
          </MenuItem>
        )}
        <ViewMenuItem session={session} />
        <FindMenuItem session={session} />
        {phone && <ToolsButton session={session} inMenu />}
        <MenuItem icon={Link2} onClick={() => copyText(urlOf(sessionPath(session.id)))}>
          Copy link
        </MenuItem>
        {closable && phone && (
          <MenuItem icon={Power} onClick={requestClose}>
            Close session
          </MenuItem>
        )}
      </Menu>
      {closable && !phone && (
        <IconButton icon={Power} label="Close session" onClick={requestClose} />
      )}
      {showsFacts && <FactsSheet session={session} onClose={() => setShowsFacts(false)} />}
      {confirming && (
        <Confirm
          title="Close this session?"
          action="Close session"
          onConfirm={close}
          onClose={() => setConfirming(false)}
        >
          {shell
            ? "The shell ends, and so does everything that runs in it."
            : "Claude stops what it is doing, in the background too. You can resume the conversation later."}
        </Confirm>
      )}
    </>
  );
}
