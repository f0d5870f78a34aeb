import { useState } from "react";
import { userKey } from "../account/me";
import type { PermissionMode } from "../api/types";
import { useStored } from "../lib/stored";
import { Confirm } from "../ui/Dialog";
import { PERMISSION_MODES } from "./choices";

/** `choose` passes a mode on, once the user has accepted its warning. Render `confirmation`. */
export function useModeConfirmation(onChosen: (mode: PermissionMode) => void) {
  const [accepted = [], setAccepted] = useStored<PermissionMode[]>(userKey("accepted-modes"));
  const [asked, setAsked] = useState<PermissionMode>();

  function choose(mode: PermissionMode) {
    if (PERMISSION_MODES[mode].warning && !accepted.includes(mode)) setAsked(mode);
    else onChosen(mode);
  }

  function accept(mode: PermissionMode) {
    setAccepted([...accepted, mode]);
    onChosen(mode);
  }

  const confirmation = asked && (
    <Confirm
      title={`Use “${PERMISSION_MODES[asked].label}”?`}
      action="Use this mode"
      onConfirm={() => accept(asked)}
      onClose={() => setAsked(undefined)}
    >
      {PERMISSION_MODES[asked].warning}
    </Confirm>
  );
  return { choose, confirmation };
}
