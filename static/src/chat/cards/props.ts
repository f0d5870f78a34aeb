import type { Item, ItemOf } from "../../api/types";
import type { Row } from "../rows";

export type CardProps<Kind extends Item["kind"]> = Omit<Row, "item"> & {
  item: ItemOf<Kind>;
  /** The session's folder, which paths are shown relative to. */
  folder?: string;
  canDrive: boolean;
};
