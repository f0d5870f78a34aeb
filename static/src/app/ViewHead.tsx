import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useIsPhone } from "../lib/viewport";
import { useNeedsYouCount } from "../sessions/store";
import { IconButton } from "../ui/Button";
import { navigateUp, useOpenSessionId } from "./route";

/** A view's one header row. On a phone it starts with the way back to `up`. */
export function ViewHead({ up = "", children }: { up?: string; children: ReactNode }) {
  const phone = useIsPhone();
  const othersWaiting = useNeedsYouCount(useOpenSessionId());
  return (
    <header className="view-head">
      {phone && (
        <IconButton
          className="back-button"
          icon={ChevronLeft}
          label="Back"
          onClick={() => navigateUp(up)}
        >
          {!up && othersWaiting > 0 && <span className="count">{othersWaiting}</span>}
        </IconButton>
      )}
      {children}
    </header>
  );
}
