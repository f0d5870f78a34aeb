import "./Dialog.css";
import { Dialog as Base } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import type { ReactNode, RefObject } from "react";
import { Button, IconButton } from "./Button";

type DialogProps = {
  title: string;
  onClose: () => void;
  initialFocus?: RefObject<HTMLElement | null>;
  children: ReactNode;
};

/** Open for as long as it is rendered. On a phone it is a sheet. */
export function Dialog({ title, onClose, initialFocus, children }: DialogProps) {
  return (
    <Base.Root open onOpenChange={onClose}>
      <Base.Portal>
        <Base.Viewport className="dialog-viewport">
          <Base.Popup className="dialog" initialFocus={initialFocus}>
            <div className="dialog-head">
              <Base.Title className="grow">{title}</Base.Title>
              <Base.Close render={<IconButton icon={X} label="Dismiss" />} />
            </div>
            {children}
          </Base.Popup>
        </Base.Viewport>
      </Base.Portal>
    </Base.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="dialog-actions">{children}</div>;
}

type ConfirmProps = {
  title: string;
  action: string;
  onConfirm: () => void;
  onClose: () => void;
  children: ReactNode;
};

export function Confirm({ title, action, onConfirm, onClose, children }: ConfirmProps) {
  function confirm() {
    onClose();
    onConfirm();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="stack">
        <p>{children}</p>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button tone="danger" onClick={confirm}>
            {action}
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
