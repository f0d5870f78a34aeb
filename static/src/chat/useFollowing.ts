import { useEffect } from "react";
import { useLocation } from "../app/route";
import { followConversation, showItem } from "./store";

/** Follows the conversation, and goes to the item in `?item=` each time that is navigated to. */
export function useFollowing(session: string) {
  const query = useLocation((location) => location.query);
  useEffect(
    () => followConversation(session, useLocation.getState().query.get("item") ?? undefined),
    [session],
  );
  useEffect(() => {
    const item = query.get("item");
    if (item) showItem(session, item, "link");
  }, [session, query]);
}
