import { currentUser } from "../../account/me";
import type { ItemOf } from "../../api/types";

type Ask = ItemOf<"ask">;

/** Says who answered, unless that was the reader. */
export function byWhom({ data }: Ask): string | undefined {
  const by = data.outcome?.by;
  return by && by !== currentUser().name ? `by ${by}` : undefined;
}

/** What an answer allowed for later, or the words that came with it. */
export function outcomeNote({ data }: Ask): string | undefined {
  const { decision, message } = data.outcome ?? {};
  const lasting = decision === "allow_session" || decision === "remember";
  if (lasting && data.ask === "permission") return data[decision];
  return message && `“${message}”`;
}
