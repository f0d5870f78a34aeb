import { useEffect, useEffectEvent, useRef } from "react";
import type { Session } from "../api/types";
import { navigate, sessionPath } from "../app/route";
import { useAsksNeedTerminal } from "../chat/store";
import { isPhone } from "../lib/viewport";
import { closePanel } from "../panels/registry";
import { canDrive } from "../sessions/store";

/** Shows the terminal when only it can answer. On a phone it then gives the view back. */
export function useTerminalForAttention(session: Session, isOpen: boolean) {
  const waits = useAsksNeedTerminal(session.id) || Boolean(session.attention);
  const needed = waits && canDrive(session);
  const settled = !waits && session.status !== "starting";
  const openedItself = useRef(false);

  const show = useEffectEvent(() => {
    if (isOpen) return;
    openedItself.current = true;
    // The rest of a half-written prompt must not answer the terminal's question.
    const focused = document.activeElement;
    const keepFocus = focused instanceof HTMLTextAreaElement && focused.value !== "";
    navigate(sessionPath(session.id, "terminal"), { keepFocus });
  });

  const giveWay = useEffectEvent(() => {
    if (openedItself.current && isOpen && isPhone()) closePanel(session);
    openedItself.current = false;
  });

  useEffect(() => {
    if (needed) show();
    else if (settled) giveWay();
  }, [needed, settled]);
}
