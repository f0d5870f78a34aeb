import { Ellipsis, Link2, Pencil, Power } from "lucide-react";
import { useState } from "react";
import type { Session } from "../api/types";
import { sessionPath, urlOf } from "../app/route";
import { ToolsButton } from "../chat/ToolsButton";
import { FindMenuItem } from "../find/FindMenuItem";
import { copyText } from "../lib/clipboard";
import { useIsPhone } from "../lib/viewport";
import { closeSession, isInTurn } from "../sessions/actions";
import { canDrive } from "../sessions/store";
import { ViewMenuItem } from "../trajectory/entrances";
import { IconButton } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { Menu, MenuItem } from "../ui/Menu";
import { Chips } from "./Chips";

export function SessionMenu({ session, onRename }: { session: Session; onRename: () => void }) {
  const [confirming, setConfirming] = useState(false);
  const phone = useIsPhone();
  const drives = canDrive(session);
  const shell = session.kind === "shell";
  const close = () => closeSession(session);
  // An idle agent resumes with nothing lost.
  const requestClose = () => (shell || isInTurn(session) ? setConfirming(true) : close());

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="Session menu" />}>
        {phone && <Chips session={session} />}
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
        {drives && session.status !== "ended" && (
          <MenuItem icon={Power} onClick={requestClose}>
            Close session
          </MenuItem>
        )}
      </Menu>
      {confirming && (
        <Confirm
          title="Close this session?"
          action="Close session"
          onConfirm={close}
          onClose={() => setConfirming(false)}
        >
          {shell
            ? "The shell ends, and so does everything that runs in it."
            : "Claude stops in the middle of its turn. You can resume the conversation later."}
        </Confirm>
      )}
    </>
  );
}
