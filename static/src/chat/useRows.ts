import { useEffect, useMemo } from "react";
import { onStoredChange } from "../lib/stored";
import type { Conversation } from "./conversation";
import { useFolds } from "./folds";
import { toRows } from "./rows";
import { changeConversation, conversationOf } from "./store";
import { useToolDisplay } from "./toolDisplay";

export function useRows(session: string, conversation?: Conversation) {
  const display = useToolDisplay(session);
  const folds = useFolds();

  // Rows that come and go with a fold or the display must not be taken for a page in front.
  useEffect(() => {
    function onChange() {
      if (!conversationOf(session)?.prepended) return;
      changeConversation(session, (known) => ({ ...known, prepended: false }));
    }
    const stopFolds = useFolds.subscribe(onChange);
    const stopStored = onStoredChange(onChange);
    return () => {
      stopFolds();
      stopStored();
    };
  }, [session]);

  return useMemo(
    () => (conversation ? toRows(conversation, display, folds) : []),
    [conversation, display, folds],
  );
}
