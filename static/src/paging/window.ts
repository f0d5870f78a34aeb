// The loaded stretch of a long list, which grows and shrinks at both ends.

/** More than this are thinned to `KEPT_ENTRIES`, at the end that is far from the reader. */
export const CROWDED_ENTRIES = 600;
const KEPT_ENTRIES = 400;

export type Entry = { id: string; position: number; rev?: number };
export type Page<Row> = { data: Row[]; next_cursor: string | null; has_newer: boolean };
export type Side = "older" | "newer";

export type Window<Row> = {
  /** By position. A live change outside `floor` and `ceiling` waits here for its page. */
  items: Row[];
  floor: number;
  ceiling: number;
  olderCursor: string | null;
  newerCursor: string | null;
  /** Whether the last change was at the front. */
  prepended: boolean;
};

export function merge<Row extends Entry>(known: Row[], arrived: Row[]): Row[] {
  const byId = new Map(known.map((row) => [row.id, row]));
  for (const row of arrived) {
    if (row.rev === undefined || row.rev > (byId.get(row.id)?.rev ?? -1)) byId.set(row.id, row);
  }
  return [...byId.values()].sort((a, b) => a.position - b.position);
}

function olderEdge(first?: Entry) {
  return { floor: first?.position ?? Number.NEGATIVE_INFINITY, olderCursor: first?.id ?? null };
}

function newerEdge(last?: Entry) {
  return { ceiling: last?.position ?? Number.POSITIVE_INFINITY, newerCursor: last?.id ?? null };
}

function edgeOf(page: Page<Entry>, side: Side) {
  if (side === "older") return olderEdge(page.next_cursor ? page.data[0] : undefined);
  return newerEdge(page.has_newer ? page.data.at(-1) : undefined);
}

export function windowOf<Row extends Entry>(page: Page<Row>): Window<Row> {
  const edges = {
    ...olderEdge(),
    ...newerEdge(),
    ...edgeOf(page, "older"),
    ...edgeOf(page, "newer"),
  };
  return { items: page.data, ...edges, prepended: false };
}

export function cursorOf(known: Window<unknown>, side: Side): string | null {
  return side === "older" ? known.olderCursor : known.newerCursor;
}

export function isInside({ floor, ceiling }: Window<unknown>, { position }: Entry): boolean {
  return position >= floor && position <= ceiling;
}

export function withPage<Row extends Entry, Known extends Window<Row>>(
  known: Known,
  page: Page<Row>,
  side: Side,
): Known {
  const items = merge(known.items, page.data);
  return { ...known, items, ...edgeOf(page, side), prepended: side === "older" };
}

/** Drops entries from one end only, since a list can hold its place for just one at a time. */
export function thinned<Row extends Entry>(known: Window<Row>, reading: number): Window<Row> {
  const inside = known.items.filter((row) => isInside(known, row));
  if (inside.length <= KEPT_ENTRIES) return { ...known, items: inside };
  const before = inside.filter(({ position }) => position < reading).length;
  if (before > inside.length / 2) {
    const items = inside.slice(Math.min(inside.length - KEPT_ENTRIES, before - KEPT_ENTRIES / 4));
    return { ...known, items, ...olderEdge(items[0]), prepended: true };
  }
  const items = inside.slice(0, Math.max(KEPT_ENTRIES, before + KEPT_ENTRIES / 4));
  return { ...known, items, ...newerEdge(items.at(-1)), prepended: false };
}
