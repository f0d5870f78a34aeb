import { create } from "zustand";
import { useAccount } from "../account/me";
import { api, call, hasStatus, messageOf } from "../api/client";
import type { Session } from "../api/types";
import { follow } from "../events/follow";
import { connect } from "../events/link";
import { becomeGuest } from "./guest";

export const useShared = create<{ session?: Session; invalid?: boolean; error?: string }>(
  () => ({}),
);

/** A link lists its one session. When it stops working, the page reloads and is refused here. */
export function followSharedSession(token: string) {
  if (!/^[\w-]+$/.test(token)) return useShared.setState({ invalid: true });
  api.use({ onRequest: ({ request }) => request.headers.set("Authorization", `Bearer ${token}`) });
  connect({ token });

  return follow({
    reloadOn: "access.changed",
    load: () => call(api.GET("/sessions")),
    onLoad({ data: [session] }) {
      if (!session?.rights) return useShared.setState({ invalid: true });
      becomeGuest(session.rights);
      // Drafts and settings are stored under the user's id.
      const id = `link/${session.id}`;
      useAccount.setState({ me: { id, name: "", admin: false, home: null, mode: "team" } });
      useShared.setState({ session });
    },
    onEvent({ name, data }) {
      const known = useShared.getState().session;
      if (name === "session.status" && known && data.rev > known.rev) {
        useShared.setState({ session: { ...known, ...data } });
      }
    },
    onError: (error) =>
      useShared.setState(hasStatus(error, 401) ? { invalid: true } : { error: messageOf(error) }),
  });
}
