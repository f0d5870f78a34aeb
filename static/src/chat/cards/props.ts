import type { Item, ItemOf } from "../../api/types";

export type CardProps<Kind extends Item["kind"]> = {
  item: ItemOf<Kind>;
  /** The session's folder, which paths are shown relative to. */
  folder?: string;
  canDrive: boolean;
};
