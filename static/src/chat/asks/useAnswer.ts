import { useState } from "react";
import { api, call } from "../../api/client";
import type { ItemOf } from "../../api/types";
import { useAction } from "../../lib/useAction";
import { clearDrafts } from "../../prompts/drafts";

export type Answer = {
  decision: "allow" | "allow_session" | "remember" | "deny";
  message?: string;
  answers?: Record<string, string>;
};

export type Answering = ReturnType<typeof useAnswer>;

/** Only an event settles the card, since the terminal or another device may answer first. */
export function useAnswer(item: ItemOf<"ask">) {
  const [sentAtRev, setSentAtRev] = useState<number>();
  const { run, pending, error } = useAction(async (body: Answer) => {
    await call(api.POST("/asks/{ask}/answer", { params: { path: { ask: item.id } }, body }));
    setSentAtRev(item.rev);
    clearDrafts(item.id);
  });
  return { send: run, busy: pending || sentAtRev === item.rev, error };
}
