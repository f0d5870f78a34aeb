import { useEffect } from "react";
import { FindBar } from "./FindBar";
import { closeFind, openFind, useFindBar } from "./open";
import { useFindKey } from "./useFindKey";

/** The bar loads with the chat, so that it has the keys that follow the shortcut at once. */
export function Find({ session }: { session: string }) {
  const isOpen = useFindBar((bar) => bar.session === session);
  useFindKey(() => openFind(session));
  useEffect(() => closeFind, []);
  return isOpen ? <FindBar session={session} /> : null;
}
