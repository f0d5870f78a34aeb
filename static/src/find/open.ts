import { create } from "zustand";

/** `asked` counts the requests, each of which selects the field again. */
export const useFindBar = create<{ session?: string; asked: number }>(() => ({ asked: 0 }));

export function openFind(session: string) {
  useFindBar.setState(({ asked }) => ({ session, asked: asked + 1 }));
}

export function closeFind() {
  useFindBar.setState({ session: undefined });
}
