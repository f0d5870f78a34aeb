import { useState } from "react";
import { useLocation } from "../app/route";

/** Something that is open until it is closed, or until one of its links leads elsewhere. */
export function useOpenHere() {
  const location = useLocation();
  const [openedAt, setOpenedAt] = useState<typeof location>();
  const setOpen = (open: boolean) => setOpenedAt(open ? location : undefined);
  return [openedAt === location, setOpen] as const;
}
