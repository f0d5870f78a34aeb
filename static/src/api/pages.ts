type Page<Row> = { data: Row[]; next_cursor: string | null };

/** The whole of a list that is known to stay short. */
export async function everyPage<Row>(load: (cursor?: string) => Promise<Page<Row>>) {
  const rows: Row[] = [];
  let cursor: string | undefined;
  do {
    const page = await load(cursor);
    rows.push(...page.data);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return rows;
}
