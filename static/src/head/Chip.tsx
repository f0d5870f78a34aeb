import { Popover } from "@base-ui/react/popover";
import { createContext, type ReactNode, useContext } from "react";
import { useOpenHere } from "./useOpenHere";

type ChipProps = {
  /** Names the chip and what it opens. */
  title: string;
  label: ReactNode;
  tone?: "warn" | "live" | "pending";
  children: ReactNode;
};

/** Closes the popover or sheet that a section stands in. */
export const CloseFacts = createContext(() => {});
export const useCloseFacts = () => useContext(CloseFacts);

export function Chip({ title, label, tone, children }: ChipProps) {
  const [open, setOpen] = useOpenHere();
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger className="chip" title={title} data-tone={tone}>
        <span className="visually-hidden">{title}: </span>
        {label}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner className="chip-positioner" align="end" sideOffset={8}>
          <Popover.Popup className="menu chip-popup" aria-label={title}>
            <CloseFacts value={() => setOpen(false)}>{children}</CloseFacts>
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
