import { useEffect } from "react";
import { create } from "zustand";
import type { ItemOf } from "../api/types";
import { lazy } from "../ui/lazy";

export type Viewed = { image: string; title: string } | { log: ItemOf<"tool"> };

const ViewerDialog = lazy(() => import("./ViewerDialog"), null);
const useViewed = create<{ viewed?: Viewed }>(() => ({}));

export function showInViewer(viewed?: Viewed) {
  useViewed.setState({ viewed });
}

/** Stands outside the list, since the row that opened it may scroll away and be unmounted. */
export function Viewer() {
  const { viewed } = useViewed();
  useEffect(() => showInViewer, []);
  return viewed ? <ViewerDialog viewed={viewed} onClose={() => showInViewer()} /> : null;
}
