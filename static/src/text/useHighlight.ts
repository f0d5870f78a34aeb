import { useEffect } from "react";
import { create } from "zustand";
import type { highlight } from "./highlighter";

export type Highlight = typeof highlight;

const useLoadedHighlight = create<{ highlight?: Highlight }>(() => ({}));

/** The highlighter, once it has loaded. Until then, or if it cannot load, code is plain. */
export function useHighlight(needed: boolean): Highlight | undefined {
  useEffect(() => {
    if (!needed) return;
    import("./highlighter").then(
      ({ highlight }) => useLoadedHighlight.setState({ highlight }),
      () => {},
    );
  }, [needed]);
  return useLoadedHighlight((state) => (needed ? state.highlight : undefined));
}
